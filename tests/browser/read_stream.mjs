// Usage: node read_stream.mjs LIBRARY URL
// Prints the data of each message, and exits once the library stops by itself.

import { argv, stdout } from "node:process";

const [library, url] = argv.slice(2);
const onmessage = ({ data }) => stdout.write(`${data}\n`);

if (library === "@microsoft/fetch-event-source") {
  // It is made for a browser.
  Object.assign(globalThis, { window: globalThis, document: new globalThis.EventTarget() });
  const { default: { fetchEventSource } } = await import(library);
  await fetchEventSource(url, { onmessage });
} else {
  const loaded = await import(library);
  const Source = loaded.default?.EventSourcePolyfill ?? loaded.EventSource;
  new Source(url).onmessage = onmessage;
}
