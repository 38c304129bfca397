// The panel's buttons. An unavailable one is disabled and not removed, to keep the layout steady.

import { html } from "../../lib/dom.js";
import { target } from "../kit.js";

export function moveButton({ choices, play }, wanted, classes, ...content) {
  const isWanted = ({ move }) => Object.keys(wanted).every((key) => move[key] === wanted[key]);
  const choice = choices.find(isWanted);
  const element = button(classes, choice, content);
  if (!choice) return element;
  element.title = choice.label;
  return target(element, { move: choice.move, onActivate: () => play(choice.move) });
}

// For each step: the types of move that it brings into view, how, and where the focus goes.
const STEPS = {
  house: { types: ["house"], changes: { pickingHouse: true }, focus: ".sc-house" },
  walk: { types: ["step", "home"], changes: { walking: true }, focus: ".sc-target" },
  ghost: { types: ["ghost"], changes: { walking: false }, focus: ".sc-target" },
};

export function stepButton({ choices, change }, step, classes, ...content) {
  const { types, changes, focus } = STEPS[step];
  const offered = choices.some(({ move }) => types.includes(move.type));
  const element = button(classes, offered, content);
  return offered ? target(element, { step, onActivate: () => change(changes, focus) }) : element;
}

function button(classes, enabled, content) {
  return html("button", { class: classes, type: "button", disabled: !enabled && "" }, content);
}
