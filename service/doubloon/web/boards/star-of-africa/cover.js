// The lobby's picture: the continent, a route across it, and the diamond.

import { svg } from "../../lib/dom.js";
import { route, step } from "./chart.js";
import { along, curve, length, pathData, placedAt, points } from "./geometry.js";
import { icon, shape, starPath } from "./icons.js";
import { figure } from "./ornaments.js";
import { terrain } from "./terrain.js";

export function cover() {
  return svg(
    "svg",
    { class: "soa-art", viewBox: "0 0 320 180", "aria-hidden": "true" },
    svg("rect", { class: "soa-ocean", width: 320, height: 180 }),
    svg("g", { transform: placedAt([122, -3], 0.225) }, terrain({ isBare: true })),
    figure("camel", [212, 50], 0.7),
    figure("pyramid", [246, 46], 0.6),
    figure("palm", [168, 62], 0.7),
    figure("elephant", [262, 92], 0.62),
    figure("giraffe", [240, 150], 0.62),
    figure("ship", [168, 146], 0.75),
    ...["22,160", "84,166", "140,104", "300,104", "292,166", "112,18"].map((site) =>
      figure("wave", points(site)[0], 0.8),
    ),
    svg(
      "g",
      { transform: "scale(0.5)" },
      way("air", "340,40 420,40 540,90 590,150"),
      way("land", "340,40 370,110 444,140 426,210", 8),
      way("sea", "426,210 402,256 418,316 470,330", 6),
      icon("home", [340, 40]),
      icon("faceDown", [590, 150]),
      icon("faceDown", [426, 210]),
      icon("faceDown", [470, 330]),
    ),
    svg(
      "g",
      { transform: placedAt([66, 86]) },
      shape(starPath(16, 64, 30), "#f6ecd0", { opacity: 0.14 }),
      shape(starPath(8, 56, 22), "#e3b448"),
      icon("diamond", [0, 2], 3.4),
      shape(starPath(4, 11, 2), "#fff", { transform: placedAt([20, -22]) }),
    ),
  );
}

function way(by, knots, steps = 0) {
  const line = curve(points(knots));
  const dots = Array.from({ length: steps }, (_, i) => along(line, (length(line) * i) / steps));
  return [route(by, pathData(line)), dots.map((at) => step(by, at))];
}
