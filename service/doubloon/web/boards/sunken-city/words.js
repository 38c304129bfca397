import { html } from "../../lib/dom.js";

export function worth(treasures) {
  return treasures.reduce((total, value) => total + value, 0);
}

export function title(text) {
  return html("strong", { class: "sc-title" }, text);
}

export function hint(text) {
  return html("p", { class: "sc-hint" }, text);
}

/** Text for screen readers only, beside a picture that says the same. */
export function spoken(text) {
  return html("span", { class: "visually-hidden" }, text);
}
