// Turns a file into text. The content decides how, and never the file's name.

import { toHex } from "../lib/bytes.js";
import { MAX_BYTES, MAX_MIB, SEVERAL_MATCHES_HINT, tooLarge, UnreadableError } from "./limits.js";

const GZIP_MAGIC = "1f8b";
const UNREADABLE = "This cannot be read. It may be a folder, or have been moved.";
const BAD_GZIP =
  "The file's gzip data is damaged or cut short, or is several gzip files joined into one. " +
  "Decompress it first, or use the command “doubloon audit FILE”.";
const BAD_ENCODING =
  "This is no log that this page reads. It takes UTF-8, and UTF-16 with a byte-order mark.";

export async function decode(file) {
  if (file.size > MAX_BYTES) throw fileTooLarge("MiB");
  const start = await file.slice(0, 2).arrayBuffer().catch(fail(UNREADABLE));
  const content = toHex(new Uint8Array(start)) === GZIP_MAGIC ? await gunzip(file) : file;
  const text = await readAsText(content).catch(fail(UNREADABLE));
  if (text.slice(0, 2).includes("\0")) throw new UnreadableError(BAD_ENCODING);
  return text;
}

async function gunzip(file) {
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  for (let size = 0; size <= MAX_BYTES; size += chunks.at(-1).length) {
    const { done, value } = await reader.read().catch(fail(BAD_GZIP));
    if (done) return new Blob(chunks);
    chunks.push(value);
  }
  throw fileTooLarge("MiB, uncompressed");
}

/** Unlike `blob.text()`, a FileReader follows a byte-order mark. Invalid bytes become U+FFFD. */
function readAsText(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = reject;
    reader.readAsText(blob);
  });
}

function fail(message) {
  return () => Promise.reject(new UnreadableError(message));
}

function fileTooLarge(unit) {
  const { message } = tooLarge(MAX_MIB, unit);
  return new UnreadableError(`${message} It may hold several matches. ${SEVERAL_MATCHES_HINT}`);
}
