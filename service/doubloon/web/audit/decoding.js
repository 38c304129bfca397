// From a file to its text, going by the content and never by the name.

import { toHex } from "../lib/bytes.js";
import { CHECK_ALL, MOST_BYTES, MOST_MIB, tooLarge, UnreadableError } from "./limits.js";

const GZIP = [0x1f, 0x8b, 8];
const OTHER_PACKINGS = { "504b0304": "zip", "425a68": "bzip2", fd377a58: "xz", "28b52ffd": "zstd" };
const MOST_GZIP_MEMBERS = 1000;
const MOST_FALSE_ENDS = 10;

/** Its `text`, and `byteWise` if it is no Unicode, so that each character stands for one byte. */
export async function decode(file) {
  if (file.size > MOST_BYTES) throw fileTooLarge("MiB");
  const packed = await bytesOf(file);
  const start = toHex(packed.subarray(0, 4));
  for (const [magic, packing] of Object.entries(OTHER_PACKINGS)) {
    if (!start.startsWith(magic)) continue;
    throw new UnreadableError(`The file is packed with ${packing}: unpack it, or use gzip.`);
  }
  return toText(startsMember(packed, 0) ? await gunzip(packed) : packed);
}

function fileTooLarge(unit) {
  const { message } = tooLarge(MOST_MIB, unit);
  return new UnreadableError(`${message} It may hold several matches. ${CHECK_ALL}`);
}

async function bytesOf(blob) {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    throw new UnreadableError("This cannot be read. It may be a folder, or have been moved.");
  }
}

function startsMember(bytes, at) {
  return GZIP.every((byte, index) => bytes[at + index] === byte);
}

/** A browser unpacks just one member, and only if it is told exactly where that ends. */
async function gunzip(bytes) {
  const chunks = [];
  const filled = bytes.findLastIndex(Boolean) + 1;
  let [start, size, falseEnds] = [0, 0, 0];
  for (const end of possibleEnds(bytes, filled)) {
    const member = await unpack(bytes.subarray(start, end), MOST_BYTES - size);
    if (!member) {
      if (++falseEnds > MOST_FALSE_ENDS) break;
      continue;
    }
    if (chunks.push(member) > MOST_GZIP_MEMBERS) throw tooLarge(MOST_GZIP_MEMBERS, "gzip members");
    if (end >= filled) return bytesOf(new Blob(chunks));
    [start, size] = [end, size + member.size];
  }
  throw new UnreadableError("The file's gzip data is damaged or cut short.");
}

function* possibleEnds(bytes, filled) {
  for (let at = bytes.indexOf(GZIP[0], 1); at > 0; at = bytes.indexOf(GZIP[0], at + 1)) {
    if (startsMember(bytes, at)) yield at;
  }
  yield bytes.length;
  // Some tools pad a file with zeros, and a member's last bytes may be zeros too.
  for (let end = filled; end < Math.min(filled + 4, bytes.length); end++) yield end;
}

/** Null unless `bytes` are one whole member. */
async function unpack(bytes, room) {
  const packed = new Blob([bytes]).stream();
  const reader = packed.pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  for (let size = 0; size <= room; size += chunks.at(-1).length) {
    const read = await reader.read().catch(() => null);
    if (!read) return null;
    if (read.done) return new Blob(chunks);
    chunks.push(read.value);
  }
  throw fileTooLarge("MiB, unpacked");
}

function toText(bytes) {
  const [a, b, c, d] = bytes;
  const little = (a === 0xff && b === 0xfe) || (a !== 0 && b === 0);
  const big = (a === 0xfe && b === 0xff) || a === 0;
  if (little ? c === 0 && d === 0 : big && b === 0) return { text: fromUtf32(bytes, little) };
  // As a stream, so that a character that was cut in two at the end is left out.
  const read = (encoding, options) =>
    new TextDecoder(encoding, options).decode(bytes, { stream: true });
  if (little || big) return { text: read(little ? "utf-16le" : "utf-16be") };
  try {
    return { text: read("utf-8", { fatal: true }) };
  } catch {
    const marked = toHex(bytes.subarray(0, 3)) === "efbbbf";
    return { text: fromCodes(bytes.subarray(marked ? 3 : 0)), byteWise: true };
  }
}

function fromUtf32(bytes, little) {
  const view = new DataView(bytes.buffer);
  const code = (_, index) => Math.min(view.getUint32(4 * index, little), 0x10ffff);
  return fromCodes(Uint32Array.from({ length: bytes.length >> 2 }, code));
}

function fromCodes(codes) {
  const pieces = [];
  for (let at = 0; at < codes.length; at += 8192) {
    pieces.push(String.fromCodePoint(...codes.subarray(at, at + 8192)));
  }
  return pieces.join("");
}
