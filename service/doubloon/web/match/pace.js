// How long each entry takes on the screen. The server has played an AI's turn long before.

import { getStored, setStored } from "../lib/storage.js";
import { capitalised } from "../lib/format.js";
import { select } from "../ui/controls.js";

const PACES = { slow: 1.8, normal: 1, quick: 0.4, instant: 0 };
const PLAIN_MS = 450;
const CHANCE_MS = 900;
const SCORING_MS = 1400;
const BETWEEN_TURNS_MS = 450;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

function chosen() {
  return Object.hasOwn(PACES, getStored("pace")) ? getStored("pace") : "normal";
}

export const isInstant = () => PACES[chosen()] === 0;

/** Returns the `duration` of an entry's animation and its `total` time on screen, in ms. */
export function timing(entry, maxMs = Infinity) {
  const chance = entry.draws.length ? CHANCE_MS : PLAIN_MS;
  const motion = entry.by === "server" ? SCORING_MS : chance;
  const endsTurn = entry.events.some(({ type }) => type === "turn_started");
  const whole = motion + (endsTurn ? BETWEEN_TURNS_MS : 0);
  const scale = Math.min(PACES[chosen()], maxMs / whole);
  return { duration: reducedMotion.matches ? 0 : motion * scale, total: whole * scale };
}

export function paceField() {
  const choices = Object.keys(PACES).map((pace) => [pace, `${capitalised(pace)} pace`]);
  const onchange = ({ target }) => setStored("pace", target.value);
  return select(choices, chosen(), { class: "pace", "aria-label": "Pace", onchange });
}
