// The shape and the hash of an entry, as docs/log-format.md specifies them.

import { toHex } from "../lib/bytes.js";
import { sha256 } from "./sha256.js";

const UTF8 = new TextEncoder();
const END_OF_TIME = 1e13;
const FINGERPRINT_DIGITS = 24;

export const isRecord = (value) => Boolean(value) && typeof value === "object" && !isList(value);

export const isHash = (value) => typeof value === "string" && /^[0-9a-f]{64}$/.test(value);

export const isMatchId = (value) => typeof value === "string" && /^[a-z2-7]{24}$/.test(value);

const isList = Array.isArray;
const isWhole = Number.isSafeInteger;
const isTyped = (value) => isRecord(value) && typeof value.type === "string";
const isTime = (value) => isWhole(value) && value >= 0 && value < END_OF_TIME;
const isDraw = (value) => isList(value) && value.length === 2 && value.every(isWhole);

export const FIELDS = {
  seq: isWhole,
  at: isTime,
  seat: (seat) => seat === null || isWhole(seat),
  by: (by) => ["player", "ai", "clock", "server"].includes(by),
  command: isTyped,
  nonce: (nonce) => typeof nonce === "string" && /^[ -~]{0,64}$/.test(nonce),
  draws: (draws) => isList(draws) && draws.every(isDraw),
  events: (events) => isList(events) && events.length > 0 && events.every(isTyped),
  prev: isHash,
  hash: isHash,
};
const CLOCK_FIELDS = { ...FIELDS, deadline: isTime };

/** Why a value is no entry, or null if it is one. */
export function malformation(value) {
  if (!isRecord(value)) return "It is not a JSON object.";
  const fields = value.by === "clock" ? CLOCK_FIELDS : FIELDS;
  const bad = Object.keys(fields).find((name) => !fields[name](value[name]));
  if (bad) return `Its “${bad}” is missing or malformed.`;
  const unknown = Object.keys(value).find((name) => !Object.hasOwn(fields, name));
  return unknown === undefined ? null : `It has the unknown field “${unknown.slice(0, 40)}”.`;
}

export function fitsItsHash({ hash, ...content }) {
  return hash === digest(content);
}

/** Stands for an entry's move, nonce and hash, in few enough digits to keep one for each move. */
export function fingerprint({ command, nonce, hash }) {
  return digest([command, nonce, hash]).slice(0, FINGERPRINT_DIGITS);
}

const digest = (value) => toHex(sha256(UTF8.encode(canonical(value))));

/** RFC 8785. What no entry may hold gets a form that no entry has. */
function canonical(value) {
  if (isList(value)) return `[${value.map(canonical)}]`;
  if (typeof value === "number" && !isWhole(value)) return "NaN";
  if (!isRecord(value)) return JSON.stringify(value);
  const member = (key) => `${JSON.stringify(key)}:${canonical(value[key])}`;
  return `{${Object.keys(value).sort().map(member)}}`;
}
