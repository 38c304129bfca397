// The shape and the hash of an entry, as docs/log-format.md specifies them.

import { toHex } from "../lib/bytes.js";
import { sha256 } from "./sha256.js";

const UTF8 = new TextEncoder();
const MAX_TIME = 1e13;
const FINGERPRINT_DIGITS = 24;

export const isRecord = (value) => Boolean(value) && typeof value === "object" && !isList(value);

export const isHash = (value) => typeof value === "string" && /^[0-9a-f]{64}$/.test(value);

export const isMatchId = (value) => typeof value === "string" && /^[a-z2-7]{24}$/.test(value);

const isList = Array.isArray;
const isInteger = Number.isSafeInteger;
const isTyped = (value) => isRecord(value) && typeof value.type === "string";
const isTime = (value) => isInteger(value) && value >= 0 && value < MAX_TIME;
const isDraw = (value) => isList(value) && value.length === 2 && value.every(isInteger);

export const FIELDS = {
  seq: isInteger,
  at: isTime,
  seat: (seat) => seat === null || isInteger(seat),
  by: (by) => ["player", "ai", "clock", "server"].includes(by),
  command: isTyped,
  nonce: (nonce) => typeof nonce === "string" && /^[ -~]{0,64}$/.test(nonce),
  draws: (draws) => isList(draws) && draws.every(isDraw),
  events: (events) => isList(events) && events.length > 0 && events.every(isTyped),
  prev: isHash,
  hash: isHash,
};
const CLOCK_FIELDS = { ...FIELDS, deadline: isTime };

/** Returns why a value is not a well-formed entry, or null if it is one. */
export function shapeError(value) {
  if (!isRecord(value)) return "It is not a JSON object.";
  const fields = value.by === "clock" ? CLOCK_FIELDS : FIELDS;
  const bad = Object.keys(fields).find((name) => !fields[name](value[name]));
  if (bad) return `Its “${bad}” is missing or malformed.`;
  const unknown = Object.keys(value).find((name) => !Object.hasOwn(fields, name));
  return unknown === undefined ? null : `It has the unknown field “${unknown.slice(0, 40)}”.`;
}

export function hasCorrectHash({ hash, ...content }) {
  return hash === digest(content);
}

/** Returns a digest of an entry's move, nonce and hash, short enough to store for each move. */
export function fingerprint({ command, nonce, hash }) {
  return digest([command, nonce, hash]).slice(0, FINGERPRINT_DIGITS);
}

const digest = (value) => toHex(sha256(UTF8.encode(canonical(value))));

/** Serializes as RFC 8785 does, but a float becomes NaN, which no valid entry's hash covers. */
function canonical(value) {
  if (isList(value)) return `[${value.map(canonical)}]`;
  if (typeof value === "number" && !isInteger(value)) return "NaN";
  if (!isRecord(value)) return JSON.stringify(value);
  const member = (key) => `${JSON.stringify(key)}:${canonical(value[key])}`;
  return `{${Object.keys(value).sort().map(member)}}`;
}
