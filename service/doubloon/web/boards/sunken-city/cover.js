// The lobby's picture: an adventurer runs for home, with the ghost close behind.

import { svg } from "../../lib/dom.js";
import * as art from "./art.js";
import { hut, palm } from "./scenery.js";

export function cover() {
  const put = (x, y, scale, drawing) => art.at({ x, y, scale }, drawing);
  const waves = [
    [112, 22],
    [178, 160],
    [262, 150],
    [84, 160],
    [286, 18],
    [158, 40],
    [232, 170],
  ];
  return svg(
    "svg",
    {
      viewBox: "0 0 320 180",
      role: "img",
      "aria-label": "A ghost follows an adventurer through a city rising from a lake",
    },
    art.flat("M0 0h320v180H0z", "#2f8ba3"),
    art.flat("M320 0v180H150C100 130 110 40 170 0z", "#1f6a8c"),
    art.flat("M320 12v160c-150 10-170-170 0-160z", "#164c70"),
    waves.map(([x, y]) => art.line(`M${x} ${y}q3.5-4 7 0t7 0 7 0`, "#fff", 1.3, { opacity: 0.35 })),
    art.flat("M0 0h78C54 40 72 80 60 120 54 146 40 160 42 180H0z", "#bfe6e0", 0.55),
    art.flat("M0 0h70C46 40 64 80 53 120 47 146 32 160 34 180H0z", "#ecd9a8"),
    art.flat("M0 0h46C26 40 42 80 30 120 24 146 10 160 10 180H0z", "#8fb062"),
    svg("g", { class: "seat-0" }, put(20, 62, 1.2, hut()), put(24, 102, 1.35, hut())),
    put(28, 24, 1.5, palm()),
    put(16, 148, 1.4, palm()),
    put(120, 64, 0.8, art.house(1)),
    put(168, 88, 0.8, art.street("south")),
    put(96, 112, 0.8, art.street("east")),
    put(216, 112, 0.8, art.house(3)),
    svg("g", { opacity: 0.5, transform: "rotate(12 280 132)" }, put(280, 132, 0.8, art.house(2))),
    art.line("M248 150q32 14 62-2M256 160q24 9 46-1", "#fff", 1.5, { opacity: 0.6 }),
    put(216, 134, 0.9, art.chest()),
    put(262, 56, 1.5, art.ghost()),
    put(82, 92, 1.25, [art.adventurer(0), put(21, 11, 0.9, art.sack())]),
    put(134, 118, 0.45, art.coin()),
    put(164, 108, 0.45, art.coin()),
  );
}
