// Vigo's board: the chart, the mover's tray under it, and every hand beside it.

import { fill, html } from "../../lib/dom.js";
import { pluralize } from "../../lib/format.js";
import { createGrid } from "./grid.js";
import { drawHands, drawProgress, scoringKey } from "./hands.js";
import { animateEntry } from "./motion.js";
import { offer } from "./offer.js";
import { drawTray } from "./tray.js";

export { cover } from "./cover.js";
export { COLOURS as seatColours } from "./tiles.js";

export function seatFacts(match, seat) {
  const { score, held, chests } = match.state.players[seat];
  return { score, detail: `${pluralize(held.length, "tile")}, ${pluralize(chests.length, "chest")}` };
}

export function createBoard(root, { game: { data }, play }) {
  const grid = createGrid(data);
  const tray = html("div", { class: "vigo-tray" });
  const progress = html("div", { class: "vigo-progress" });
  const hands = html("div");
  const key = scoringKey(data);
  const board = html(
    "div",
    { class: "vigo-board", onkeydown: (event) => event.key === "Escape" && chosen && cancel() },
    html("div", { class: "vigo-table" }, grid.element, tray),
    html("div", { class: "vigo-side" }, progress, hands, key),
  );
  let shown = null;
  let chosen = null;

  function draw() {
    const { match, names, choices } = shown;
    const view = {
      match,
      names,
      data,
      play,
      choose,
      cancel,
      ...offer(choices, match.state, chosen),
    };
    grid.draw(view);
    fill(tray, drawTray(view));
    fill(progress, drawProgress(view));
    fill(hands, drawHands(view));
  }

  function choose(task) {
    chosen = task;
    draw();
    board.querySelector("[data-move]").focus();
  }

  function cancel() {
    const stepTo = (task) => tray.querySelector(`.vigo-buttons [data-step="${task}"]`);
    const abandoned = chosen;
    chosen = null;
    draw();
    // A wave's column task has no button of its own, so the row's button takes the focus.
    (stepTo(abandoned) ?? stepTo("row")).focus();
  }

  async function show({ match, names, choices, entry, duration }) {
    const previous = shown?.match;
    if (match.seq !== previous?.seq || choices.length === 0) chosen = null;
    if (!previous) key.open = match.state.players.length <= 3;
    shown = { match, names, choices };
    draw();
    if (entry && previous && duration > 0)
      await animateEntry({ root, grid, before: previous.state }, entry, duration);
  }

  fill(root, html("div", { class: "vigo-room" }, board));
  return { show };
}
