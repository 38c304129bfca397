// Server-sent events, read with fetch. EventSource hides the heartbeats, so it cannot tell a quiet
// match from a dead connection, and it gives up for good at the first 502 or 503.

import { send } from "./request.js";

const MAX_SILENCE_MS = 35_000;

/** Resolves to batches of events once the server answers. They end when the connection does. */
export async function openStream(path, query, signal) {
  const connection = new AbortController();
  const resetWatchdog = watchdog(() => connection.abort());
  resetWatchdog();
  const reply = await send(path, query, {
    headers: { Accept: "text/event-stream" },
    signal: AbortSignal.any([signal, connection.signal]),
  });
  if (reply.status === 204) return [];
  return batches(reply.body.pipeThrough(new TextDecoderStream()).getReader(), resetWatchdog);
}

function watchdog(onTimeout) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(onTimeout, MAX_SILENCE_MS);
  };
}

/** Yields lists of the events that arrived together, each event with its `event` and `data`. */
async function* batches(reader, resetWatchdog) {
  let rest = "";
  for (;;) {
    const { value } = await reader.read().catch(() => ({}));
    if (value === undefined) return;
    resetWatchdog();
    const frames = (rest + value).split("\n\n");
    rest = frames.pop();
    yield frames.map(fieldsOf).filter((event) => "data" in event);
  }
}

function fieldsOf(frame) {
  return Object.fromEntries(frame.split("\n").map((connection) => connection.split(/: ?(.*)/s, 2)));
}
