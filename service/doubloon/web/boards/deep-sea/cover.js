import { svg } from "../../lib/dom.js";
import { chip } from "./chips.js";
import { diver, passenger, porthole, submarine } from "./figures.js";
import { placed } from "./layout.js";
import { scenery } from "./scenery.js";

const ROPE = "M62 62C62 84 30 84 36 104S84 118 112 120 164 138 196 142 250 152 280 152";
const TREASURE = [
  [38, 106, 1],
  [88, 119, 1],
  [138, 127, 2],
  [186, 141, 3],
  [234, 149, 3],
  [280, 152, 4],
];

export function cover() {
  const at = (x, y, scale, ...art) => svg("g", { transform: placed({ x, y, scale }) }, art);
  return svg(
    "svg",
    { viewBox: "0 0 320 180", "aria-hidden": "true" },
    scenery({ width: 320, height: 180, surface: 42 }),
    svg("path", { class: "deep-rope-core", d: ROPE }),
    svg("path", { class: "deep-rope", d: ROPE }),
    at(
      102,
      46,
      0.48,
      submarine(4),
      svg("g", { transform: placed(porthole(2, 4)) }, passenger(2, false)),
    ),
    TREASURE.map(([x, y, level]) => at(x, y, 0.55 + level * 0.08, chip(level))),
    at(146, 92, 0.8, diver(3, { facing: -1, direction: "up", load: 2 })),
    at(250, 106, 1.1, diver(0, { facing: 1, direction: "down", load: 0 })),
  );
}
