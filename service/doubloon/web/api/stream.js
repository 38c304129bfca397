// Server-sent events, read with fetch. EventSource hides the heartbeats, so it cannot tell a quiet
// match from a dead line, and it gives up for good at the first 502 or 503.

import { send } from "./request.js";

const LONGEST_SILENCE_MS = 35_000;

/** Settles once the server has answered. The events end when the line does, for any reason. */
export async function openStream(path, query, signal) {
  const line = new AbortController();
  const expectBytes = watchdog(() => line.abort());
  expectBytes();
  const reply = await send(path, query, {
    headers: { Accept: "text/event-stream" },
    signal: AbortSignal.any([signal, line.signal]),
  });
  if (reply.status === 204) return [];
  return batches(reply.body.pipeThrough(new TextDecoderStream()).getReader(), expectBytes);
}

function watchdog(bark) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(bark, LONGEST_SILENCE_MS);
  };
}

/** Lists of the events that came together, each as its `event` and `data`. */
async function* batches(reader, expectBytes) {
  let rest = "";
  for (;;) {
    const { value } = await reader.read().catch(() => ({}));
    if (value === undefined) return;
    expectBytes();
    const frames = (rest + value).split("\n\n");
    rest = frames.pop();
    yield frames.map(fieldsOf).filter((event) => "data" in event);
  }
}

function fieldsOf(frame) {
  return Object.fromEntries(frame.split("\n").map((line) => line.split(/: ?(.*)/s, 2)));
}
