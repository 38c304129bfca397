// Starts Swagger UI on /docs.

import { ROOT } from "./lib/root.js";

// The description names the host's root as its server, unless a proxy has told of its prefix.
const updateJsonSpec = (update) => (spec) => update({ ...spec, servers: [{ url: ROOT.href }] });

window.SwaggerUIBundle({
  dom_id: "#swagger-ui",
  url: `${ROOT}openapi.yaml`,
  plugins: [() => ({ statePlugins: { spec: { wrapActions: { updateJsonSpec } } } })],
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  tryItOutEnabled: true,
  // By default it would send our address to a validator on the internet.
  validatorUrl: null,
});
