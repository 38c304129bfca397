// Sunken City's board: the lake, the turn's panel and the holdings, drawn afresh for each position.

import { fill, html } from "../../lib/dom.js";
import { rove } from "../kit.js";
import { key, seatMats, supply } from "./holdings.js";
import { createLake } from "./lake.js";
import { animateEntry } from "./motion.js";
import { lakeTargets } from "./targets.js";
import { turnPanel } from "./turn.js";
import { worth } from "./words.js";

export { cover } from "./cover.js";

// A turn's state on this screen alone: whether it has been given choices, and which moves
// its player has asked to see.
const FRESH_TURN = { playing: false, walking: false, pickingHouse: false };

export function seatFacts(match, seat) {
  const { saved, carried } = match.state.adventurers[seat];
  const load = carried.length > 0 ? `, carrying ${carried.length}` : "";
  return { score: saved.length, detail: `${saved.length} saved, worth ${worth(saved)}${load}` };
}

export function createBoard(root, { game: { data }, play }) {
  const lake = createLake(data);
  const panel = html("div", { class: "sc-turn", role: "group", "aria-label": "This turn" });
  const mats = html("div", { class: "sc-mats" });
  const stock = html("div", { class: "sc-supply", role: "group", "aria-label": "Supply" });
  const table = html(
    "div",
    { class: "sc-table", onkeydown: cancelOnEscape },
    html("div", { class: "sc-column" }, lake.element, stock),
    html("div", { class: "sc-column" }, panel, mats, key(data)),
  );
  fill(root, html("div", { class: "sc-board" }, table));

  let shown = null;
  let local = FRESH_TURN;

  function cancelOnEscape(event) {
    if (event.key === "Escape") panel.querySelector("[data-cancel]")?.click();
  }

  function change(changes, focus) {
    local = { ...local, ...changes };
    drawControls();
    table.querySelector(focus).focus({ preventScroll: true });
  }

  function drawControls() {
    const steering = shown.state.ghost_steps > 0 && shown.state.phase === "act" && !local.walking;
    const view = { ...shown, local, steering, play, change };
    rove(fill(lake.targets, lakeTargets(view)));
    fill(panel, turnPanel(view));
  }

  async function show({ match, names, choices, past, entry, duration }) {
    const { state } = match;
    const before = shown?.state;
    if (match.seq !== shown?.match.seq) local = entry ? carriedOver(local, entry) : FRESH_TURN;
    local = { ...local, ...(choices.length > 0 ? { playing: true } : { pickingHouse: false }) };
    shown = { match, state, names, choices, data, face: faceThisTurn(past) };

    const drawn = lake.draw(match, names);
    drawControls();
    fill(mats, seatMats(shown));
    fill(stock, supply(shown));
    if (entry && before && duration > 0) {
      await animateEntry({ entry, before, state, data, drawn, panel, ms: duration });
    }
  }

  return { show };
}

function carriedOver(local, { events }) {
  if (events.some(({ type }) => type === "turn_ended")) return FRESH_TURN;
  return { ...local, pickingHouse: false };
}

function faceThisTurn(past) {
  const events = past.flatMap((entry) => entry.events);
  const latest = events.findLast(({ type }) => type === "die_rolled" || type === "turn_ended");
  return latest?.face ?? null;
}
