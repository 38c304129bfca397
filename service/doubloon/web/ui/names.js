import { html } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { capitalised } from "../lib/wording.js";

const LONGEST_NAME = 64;

/** By seat, as the server's sentences have them. */
export function seatNames({ seats }) {
  return seats.map((seat, number) => {
    if (seat.kind === "ai") return `${capitalised(seat.level)} AI ${number}`;
    return seat.name ?? (seat.kind === "open" ? "Open seat" : `Seat ${number}`);
  });
}

/** Isolated, so that a name that runs right to left does not turn its neighbours round. */
export function named(name) {
  return html("bdi", {}, name);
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
