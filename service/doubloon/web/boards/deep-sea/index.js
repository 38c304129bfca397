// Deep Sea Adventure's board: the scene, the controls under it, and the crew's cards.

import { fill, html, svg } from "../../lib/dom.js";
import { drawCrew, whereabouts } from "./crew.js";
import { drawControls } from "./controls.js";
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
  const controls = html("div", { class: "deep-controls" });
  const crew = html("ul", { class: "deep-crew", "aria-label": "The divers' treasure" });
  const board = html(
    "div",
    { class: "deep-board" },
    html("div", { class: "deep-frame" }, scene, controls),
    crew,
  );
  let layout = null;
  let view = null;

  function draw() {
    const fitting = layoutFor(root.clientWidth);
    if (fitting !== layout) {
      layout = fitting;
      board.dataset.layout = layout.name;
      scene.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
      fill(scene, scenery(layout), layer);
    }
    fill(layer, drawPosition(layout, view));
    fill(controls, drawControls(view));
    fill(crew, drawCrew(view));
  }

  async function show({ match, names, choices, past, entry, duration }) {
    const previous = view?.match;
    view = { match, names, choices, past, data: game.data, play };
    draw();
    if (!entry || !previous || duration === 0) return;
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
