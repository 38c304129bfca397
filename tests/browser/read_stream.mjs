// Usage: node read_stream.mjs LIBRARY URL SECONDS
// Prints each message's data. Exits once the library stops by itself, or with 1 after SECONDS.

import { argv, exit, stdout } from "node:process";
import { setTimeout } from "node:timers";

const [library, url, seconds] = argv.slice(2);
setTimeout(exit, 1000 * seconds, 1).unref();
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
