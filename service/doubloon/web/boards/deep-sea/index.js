// Deep Sea Adventure's board: the scene, the helm under it, and the crew's cards.

import { fill, html, svg } from "../../lib/dom.js";
import { drawCrew, whereabouts } from "./crew.js";
import { drawHelm, rollIn } from "./helm.js";
import { layoutFor } from "./layout.js";
import { animateEntry } from "./motion.js";
import { drawPosition } from "./scene.js";
import { scenery } from "./scenery.js";

export { cover } from "./cover.js";

export function seatFacts(match, seat) {
  return { score: match.state.divers[seat].score, detail: whereabouts(match, seat) };
}

export function createBoard(root, { game, play }) {
  const layer = svg("g");
  const scene = svg("svg", { class: "deep-scene", role: "group", "aria-label": "The sea" });
  const helm = html("div", { class: "deep-helm" });
  const crew = html("ul", { class: "deep-crew", "aria-label": "The divers' treasure" });
  const board = html(
    "div",
    { class: "deep-board" },
    html("div", { class: "deep-frame" }, scene, helm),
    crew,
  );
  let layout = null;
  let view = null;
  // The state has no dice, so the last roll is kept for as long as the entries follow on.
  let roll = null;

  function draw() {
    const fitting = layoutFor(root.clientWidth);
    if (fitting !== layout) {
      layout = fitting;
      board.dataset.layout = layout.name;
      scene.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
      fill(scene, scenery(layout), layer);
    }
    fill(layer, drawPosition(layout, view));
    fill(helm, drawHelm(view, roll));
    fill(crew, drawCrew(view));
  }

  async function show({ match, names, choices, entry, duration }) {
    const previous = view?.match;
    const follows = Boolean(entry && previous);
    if (follows)
      roll = rollIn(entry, previous.state) ?? (previous.status === "scoring" ? null : roll);
    else if (match.seq !== previous?.seq) roll = null;
    view = { match, names, choices, data: game.data, play };
    draw();
    if (!follows || duration === 0) return;
    const stage = {
      root,
      layer,
      layout,
      before: previous.state,
      after: match.state,
      fullTank: game.data.air,
    };
    await animateEntry(stage, entry, duration);
  }

  fill(root, board);
  // Drawing changes the root's height, which an observer may not do in its own callback.
  new ResizeObserver(() => {
    if (view && layoutFor(root.clientWidth) !== layout) requestAnimationFrame(draw);
  }).observe(root);
  return { show };
}
