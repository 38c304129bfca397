// Landscape and animals, in the gaps between the routes. Each figure stands on its origin.

import { svg } from "../../lib/dom.js";
import { placedAt, points } from "./geometry.js";
import { shape, starPath, stroke } from "./icons.js";

const BARK = "#7a5a30";
const LEAF = "#5d8140";
const FOAM = "#a9cfe0";

const FIGURES = {
  dune: () => [
    shape("M-2-6Q2-2 0 1h15Q6-1-2-6Z", "#d3a55a"),
    stroke("M-16 1Q-8-1-2-6 6-1 15 1", "#b5853f"),
  ],
  mountain: () => [
    shape("M-13 0-2-16 13 0Z", "#d9c391"),
    shape("M-2-16 0-9-2-5 2 0h11Z", "#a5865a"),
    stroke("M-13 0-2-16 13 0", BARK),
  ],
  snowPeak: () => [
    shape("M-17 0-5-17h9L17 0Z", "#a99a80"),
    shape("M-5-17h9l4 6-4-1-2 3-3-3-4 2-1-2-3 1Z", "#fff"),
    stroke("M-17 0-5-17h9L17 0", BARK),
  ],
  pyramid: () => [
    shape("M-13 0 0-17 4 2Z", "#f6dfa0"),
    shape("M0-17 14-2 4 2Z", "#bd8d45"),
    stroke("M-13 0 0-17 14-2 4 2ZM0-17 4 2", BARK, 0.8),
  ],
  palm: () => [
    stroke("M0 0Q-1-9 2-16", BARK, 1.7),
    shape("M2-16q-7-4-12 3 6-3 12-3-6 1-7 8 3-5 7-8 4 3 6 8 0-7-6-8 6 0 11 3-4-7-11-3 3-4 7-6-6-1-7 6-2-7-9-5 6 1 9 5Z", LEAF, { stroke: LEAF, "stroke-width": 0.8 }),
  ],
  acacia: () => [
    stroke("M0 0v-6l-6-6M0-6l6-6M0-6v-6", BARK, 1.3),
    shape("M-14-11q2-5 9-4 5-4 11-1 7 0 8 5Z", LEAF),
  ],
  grove: () => [
    stroke("M-7 1v-6M1 0v-8M8 2v-6", BARK, 1.3),
    stroke("M-7-8h0M8-7h0", "#4d7a3e", 10),
    stroke("M1-12h0", "#3d6a38", 12),
    stroke("M-9-10q1-1.5 3-1M-2-14q1-2 4-1.5", "#9cc078"),
  ],
  baobab: () => [
    shape("M-5 0q2-8 1-14h8Q3-8 5 0Z", "#96703f"),
    stroke("M-3-13-9-18M0-13v-8M3-13l6-5", "#96703f", 2),
    stroke("M-13-19h6M-4-22h8M7-19h6", LEAF, 3.5),
  ],
  camel: () => [
    shape("M-15-16q0-6 5-8 4-8 9-3 3 4 7 5 4 1 5-3l1-6q1-2 4-2l5 2v2l-5 1q0 8-3 11-3 3-7 3l-1 7 1 7H4L2-7 1-13q-5 1-9-1l-2 7 1 7h-2l-2-7Z", "#a06d33"),
    stroke("M3-14l5 6 1 8M-13-15l-3 8-1 7M-15-19q-3 2-3 7", "#865825", 1.6),
    shape("M-9-26q4-5 8-1l1 8h-9Z", "#a8372a"),
  ],
  elephant: () => [
    shape("M-19-14q-1-13 13-13 6 0 10 1 3-3 8-2 7 2 7 11 0 8 2 11l3-1v3q-7 2-8-4l-1-6q-3 1-6 0L8 0H2L1-9q-5 1-10-1l-1 10h-6l-1-8Z", "#847d75"),
    shape("M9-26Q0-28 0-20q1 7 6 8 5-5 3-14Z", "#69635d"),
    stroke("M14-15q3 4 8 2", "#fffbea", 1.7),
    stroke("M14-22h0M-19-18q-3 4-2 9", "#3d3833", 1.3),
  ],
  giraffe: () => [
    shape("M-11-19q1-4 6-5l6-3 8-16 3-1 6 4-1 2-5-1-5 17q0 3-2 5L6 0H4L2-16l-8 0-2 7 0 9h-2l-1-9Z", "#cf9233"),
    stroke("M1-16 0 0M-6-17l1 9 0 8M10-44l-1-3M12-44v-3M-11-20q-3 3-2 9", "#a26a20", 1.3),
    stroke("M-7-20h0M-3-22h0M-2-18.5h0M2-23h0M3-19h0M4.5-27h0M6.5-32h0M8.5-37h0", "#7a4516", 2.3),
  ],
  lion: () => [
    shape("M-14-11q0-5 6-5H8l1 9 1 5 2 2H6L4-7q-6 1-11-1l-3 4 1 4h-4l-1-5Z", "#c8933f"),
    stroke("M-13-14q-7 2-7-5", "#c8933f", 1.4),
    stroke("M-20-20h0", "#7a4a1c", 3),
    shape("M2-15q0-9 8-9 6 1 6 7 0 8-7 11-6-3-7-9Z", "#7a4a1c"),
    shape("M9-20q4-2 6 1l4 3-1 3-5 1q-5-2-4-8Z", "#d9a650"),
    stroke("M14-17.5h0M18.5-15.7h0", "#3a2410", 1.2),
  ],
  wave: () => [stroke("M-12 0q3 0 6-4 2 4 6 4t6-4q3 4 6 4", "#5d97b8", 1.1)],
  whale: () => [
    shape("M26 0Q28-15 10-15-2-15-12-7q-7 4-10-4 5-2 6-8-6 1-8 5-3-4-9-3 2 5 7 6Q-26-3-20 0Z", "#7fa9c2"),
    stroke("M26-4q-7 2-12-1M13-8.5h0", "#16395a", 1.3),
    stroke("M12-18v-6q-1-5-6-3M12-24q1-5 6-3M-30 1q4 3 9 0 5 3 10 0 5 3 10 0 5 3 10 0 5 3 10 0 5 3 11 0", FOAM, 1.2),
  ],
  ship: () => [
    shape("M-24-12h10l2 4h28l9-4Q21-2 15 0h-33Q-23-5-24-12Z", "#9a6232"),
    stroke("M-7-8v-38M9-8v-32M22-11l10-6", "#d9b98a", 1.1),
    shape("M-15-27H1q4 8 0 16h-16q4-8 0-16ZM-13-41H-1q3 6 0 12h-12q3-6 0-12ZM4-24h12q3 7 0 13H4q3-6 0-13ZM5-36h9q3 5 0 10H5q2-5 0-10ZM17-32l13 15-9 3q0-9-4-18Z", "#f6ecd0"),
    shape("M-7-47l9 2-9 2Z", "#d9583c"),
    stroke("M-28 1q4 3 9 0 5 3 10 0 5 3 10 0 5 3 10 0 5 3 11 0", FOAM, 1.2),
  ],
  compass: () => [
    svg("circle", { r: 34, fill: "none", stroke: "#c9a24a" }),
    shape(starPath(32, 33, 27), "#c9a24a", { opacity: 0.35 }),
    shape(starPath(4, 30, 7), "#b98d34", { transform: "rotate(45)" }),
    shape(starPath(4, 46, 9), "#f6ecd0"),
    shape("M0 0V-46L6.4-6.4ZM0 0H46L6.4 6.4ZM0 0V46L-6.4 6.4ZM0 0H-46L-6.4-6.4Z", "#c9a24a"),
    stroke("M-4-51v-10l8 10v-10", "#f6ecd0", 1.5),
  ],
};

const SITES = {
  dune: "172,190 150,222 318,160 424,170 396,226 500,180 460,204 690,112 744,208 772,226 704,176",
  mountain: "282,108 302,104 562,730 542,740 634,336 624,308",
  snowPeak: "646,440",
  pyramid: "488,138 468,130",
  palm: "364,172 354,168 612,200 742,648",
  acacia: "288,322 446,316 706,362 636,556 558,652",
  grove: "452,380 478,368 462,444 482,438",
  baobab: "446,574",
  camel: "316,236",
  elephant: "524,524",
  giraffe: "502,702",
  lion: "362,314",
  wave: `40,60 96,44 30,210 36,440 128,420 236,450 226,500 60,520 110,590 270,580 326,500 330,760
    400,806 850,290 742,420 850,560 640,668 740,814`,
  whale: "332,618",
  ship: "234,486",
  compass: "822,782",
};

export const figure = (name, at, scale) =>
  svg("g", { transform: placedAt(at, scale) }, ...FIGURES[name]());

/** A strip of savanna, for the room that the panel keeps free for its buttons. */
export const vignette = () =>
  svg(
    "svg",
    { class: "soa-vignette", viewBox: "0 0 240 84", "aria-hidden": "true" },
    svg("circle", { cx: 132, cy: 52, r: 36, fill: "#f0b64a", opacity: 0.55 }),
    figure("acacia", [44, 74], 2.4),
    figure("giraffe", [104, 72], 1.3),
    figure("elephant", [170, 73], 1.15),
    figure("elephant", [210, 74], 0.6),
    shape("M-300 75H0Q110 66 240 74H540V84H-300Z", "#b9a35e"),
  );

export const ornaments = () =>
  Object.entries(SITES).map(([name, sites]) => points(sites).map((at) => figure(name, at)));
