import { html } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { capitalised } from "../lib/wording.js";

const LONGEST_NAME = 64;
// The blocks of the scripts that run right to left, and the mark that does.
const RIGHT_TO_LEFT =
  /[\u05be-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** By seat, as the server's sentences have them. */
export function seatNames({ seats }) {
  return seats.map((seat, number) => {
    if (seat.kind === "ai") return `${capitalised(seat.level)} AI ${number}`;
    return isolated(seat.name ?? (seat.kind === "open" ? "Open seat" : `Seat ${number}`));
  });
}

/** So that a name that runs right to left does not turn the words and numbers beside it round. */
export function isolated(name) {
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}

/** A sentence of the server's, with the names of these seats isolated in it. */
export function withNamesIsolated(text, seats) {
  const names = seats.map(({ name }) => name ?? "").filter((name) => RIGHT_TO_LEFT.test(name));
  if (names.length === 0) return text;
  const longestFirst = names.sort((a, b) => b.length - a.length);
  const patterns = longestFirst.map((name) => name.replace(/[$(-+.?[-^{-}]/g, "\\$&"));
  return text.replace(new RegExp(patterns.join("|"), "g"), isolated);
}

export function ownName() {
  return recall("name") || "Captain";
}

export function rememberName(name) {
  remember("name", name.trim());
}

export function nameInput(value, attributes = {}) {
  const fixed = { type: "text", maxlength: LONGEST_NAME, autocomplete: "off", spellcheck: "false" };
  return html("input", { ...fixed, value, ...attributes });
}
