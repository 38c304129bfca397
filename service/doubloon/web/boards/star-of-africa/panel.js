// Beside the map: the dice, and the moves that have no spot.

import { html } from "../../lib/dom.js";
import { animate, die, seatMark, target } from "../kit.js";
import { icon, inline } from "./icons.js";

/** The dice that an entry rolled, as [{seat, die}]. */
export const rollsOf = ({ events }) => events.filter(({ type }) => type === "die_rolled");

/** The roll whose move is still to be made. It stays shown through an entry such as a resign. */
export function pendingRolls({ phase, turn, travel, players }) {
  const isRolled = phase === "go" && players[turn].voyage !== "slow";
  return isRolled ? [{ seat: turn, die: travel.steps }] : [];
}

/** Each die has its roller's seat mark, because it stays in view after the turn has passed. */
export const dice = (rolls) =>
  rolls.map((roll) =>
    html("span", { class: "soa-roll" }, die(roll.die, { size: 44 }), seatMark(roll.seat, { size: 18 })),
  );

export function tumble(tray, ms) {
  const keyframes = [{ transform: "rotate(-300deg) scale(0.3)" }, { transform: "none" }];
  const thrown = [...tray.querySelectorAll(".die")];
  return Promise.all(thrown.map((each) => animate(each, keyframes, ms, { easing: "ease-out" })));
}

function button(picture, text, action, isPrimary = false) {
  const classes = isPrimary ? "button primary soa-action" : "button soa-action";
  return target(html("button", { class: classes }, picture, html("span", {}, text)), action);
}

const PICTURES = { buy_token: "coin", try_token: "roll", work: "ticket", rob: "robber" };

export function moveButton({ move, label }, names, play) {
  const picture = move.by ?? PICTURES[move.type];
  // The server's label knows the victim only by number.
  const text = move.type === "rob" ? label.replace(/seat \d+/, () => names[move.seat]) : label;
  const action = { move, onActivate: () => play(move) };
  return button(picture && inline(icon(picture)), text, action, move.type === "travel");
}

export const flyButton = (fare, onActivate) =>
  button(inline(icon("air")), `Fly for ${fare}…`, { step: "fly", onActivate });

export const cancelButton = (onActivate) => button(null, "Do not fly", { cancel: true, onActivate });
