// What is painted on the tiles, each picture about 44 across around 0,0, and the ships.

import { svg } from "../../lib/dom.js";
import { SEAT_SHAPES, seatMark } from "../kit.js";

const INK = "#1c1708";
const GOLD = "#f7c63c";
export const OUTLINE = {
  stroke: INK,
  "stroke-width": 1.5,
  "stroke-linejoin": "round",
  "stroke-linecap": "round",
};
const PALE_GOLD = "#ffeea8";
const IVORY = "#fffaf0";

const shape = (d, fill, more) => svg("path", { d, fill, ...more });
const line = (d, stroke, width) => svg("path", { d, fill: "none", stroke, "stroke-width": width });
const disc = (cx, cy, r, fill, more) => svg("circle", { cx, cy, r, fill, ...more });
const FLAT = { stroke: "none" };
const FINE = { "stroke-width": 1 };

export const TREASURES = {
  crown: () => [
    shape("M-16 10-20-10-9-1 0-15 9-1 20-10 16 10z", GOLD),
    shape("M-16 10H16V17H-16z", "#dd9d1c"),
    [
      [-20, -12],
      [0, -17],
      [20, -12],
    ].map(([x, y]) => disc(x, y, 3, IVORY, FINE)),
    shape("M0-3 4 2.5 0 8-4 2.500z", "#d8322b", FINE),
    [-10, 0, 10].map((x) => disc(x, 13.5, 1.6, PALE_GOLD, FLAT)),
  ],
  necklace: () => [
    [
      [-13, -18],
      [-17, -11],
      [-17, -3],
      [-13, 3.5],
      [-7, 7.5],
    ].map(([x, y]) => [x, -x].map((side) => disc(side, y, 4.2, IVORY, FINE))),
    shape("M0 5Q9 14 5.5 19.500Q0 25-5.5 19.500Q-9 14 0 5z", "#2fcf96"),
    line("M-2.5 17Q-3 15-1 12", "#d5fbe9", 1.5),
  ],
  diamond: () => [
    shape("M-11-15H11L21-4 0 20-21-4z", "#8fe0f7"),
    shape("M0-15 8-4 0 20-8-4z", "#e9fbff", FLAT),
    shape("M8-4H21L0 20z", "#48b4e0", FLAT),
    line("M-21-4H21M-11-15-8-4 0 20 8-4 11-15M-8-4 0-15 8-4", "#1d6690", 1),
    line("M-11-15H11L21-4 0 20-21-4z", INK, 1.5),
  ],
  ring: () => [
    shape("M0-7a14.5 14.5 0 1 0 .01 0zM0-1.500a9 9 0 1 1-.01 0z", GOLD, { "fill-rule": "evenodd" }),
    shape("M-6-21H6L11-15 0-4-11-15z", "#ee3f4d"),
    line("M-10-15H10M-4-15 0-5 4-15", "#ffc2c2", 1),
  ],
  coin: () => [
    disc(0, 0, 19, GOLD),
    disc(0, 0, 14.5, PALE_GOLD, { stroke: "#b9780c", "stroke-width": 1.3 }),
    shape("M-5-11H5L2-2 11-5V5L2 2 5 11H-5L-2 2-11 5V-5L-2-2z", "#c4850f", FLAT),
  ],
  goblet: () => [
    shape("M-14-18H14Q15 0 3 4V13Q11 15 12 21H-12Q-11 15-3 13V4Q-15 0-14-18z", "#dde6ee"),
    shape("M6-17H13Q14-1 3 3Q8-5 6-17z", "#a5b7c8", FLAT),
    svg("ellipse", { cy: -18, rx: 14, ry: 3.5, fill: "#8d1f45" }),
    svg("rect", { x: -6, y: 6, width: 12, height: 4, rx: 2, fill: GOLD, ...FINE }),
    disc(0, -6, 3.6, "#9a55d6", FINE),
  ],
};

export const EVENTS = {
  pirate: () => [
    ["M-18 4 18 20", "M18 4-18 20"].map((d) => line(d, IVORY, 4)),
    [
      [-20, 5.5],
      [-18, 2],
      [20, 5.5],
      [18, 2],
      [-20, 18.5],
      [-18, 22],
      [20, 18.5],
      [18, 22],
    ].map(([x, y]) => disc(x, y, 2.7, IVORY, FLAT)),
    shape("M-14-7a14 14 0 0 1 28 0Q14 3 8 5V12H-8V5Q-14 3-14-7z", IVORY),
    shape("M-14.5-9a14.6 14.6 0 0 1 29 0L22-4 17-1 14-9Q0-13-14.5-9z", "#d8322b", FINE),
    [-5.5, 5.5].map((x) => disc(x, -3, 3.8, INK, FLAT)),
    line("M-3 8V12M3 8V12M0 2V4", INK, 1.4),
  ],
  dolphin: () => [
    line("M-22 21q4-4 8 0t8 0 8 0 8 0 8 0", "#3f9fd0", 2.2),
    shape(
      "M23 0Q20-3 18-4Q16-15 2-15Q-2-21-10-21Q-7-17-8-13Q-20-6-18 8Q-24 10-24 16Q-19 13-16 13Q-13 16-8 15Q-10 10-14 8Q-11-1 1-1Q0 5-3 8Q5 6 7 0Q15 0 22 3Q25 2 23 0z",
      "#4f93c9",
    ),
    line("M-13 2Q-8-4 2-4T17-1", "#e3f4fd", 2),
    disc(11.5, -7.5, 1.5, INK, FLAT),
  ],
  wave: () => [
    shape("M-23 20V8Q-20-20 4-20Q19-20 21-6Q14-12 7-7Q0-1 5 7Q11 13 23 8V20z", "#1f6fc0"),
    shape(
      "M-15-9Q-9-20 4-20Q19-20 21-6Q17-9 14-8Q13-13 8-11Q6-16 0-12Q-3-16-7-10Q-11-13-15-9z",
      IVORY,
      FINE,
    ),
    line("M-16 14Q-17 2-10-4M-8 15Q-10 4-4-3M0 15Q-2 12-2 8", "#9fdcf5", 1.8),
  ],
  sailboat: () => [
    shape("M2-22Q17-8 19 8H2z", IVORY),
    shape("M-2-16Q-12-3-18 8H-2z", "#ee6a3c"),
    shape("M-20 12H21Q17 20 11 20H-11Q-17 19-20 12z", "#8a5426"),
    line("M0-22V12", INK, 2),
    line("M-23 21q4-4 8 0t8 0 8 0 8 0 8 0 6-1", "#2b86c5", 2.4),
  ],
};

export function padlock() {
  return [
    line("M-8 0V-8a8 8 0 0 1 16 0V0", INK, 7),
    line("M-8 0V-8a8 8 0 0 1 16 0V0", "#dde6ee", 4),
    svg("rect", { x: -14, y: -3, width: 28, height: 23, rx: 4, fill: GOLD }),
    shape("M-1.5 8a3.5 3.5 0 1 1 3 0L3 15H-3z", INK, FLAT),
  ];
}

/** Takes the colour of the seat whose class is on it or around it. */
export function key() {
  return svg("path", {
    class: "vigo-painted",
    d: "M-5-3.500H26V3.500H24V12H19V8H16V12H11V3.500H-5a11 11 0 1 1 0-7zM-16-4a4 4 0 1 0 .01 0z",
    "fill-rule": "evenodd",
    transform: "rotate(45)",
  });
}

export function chest() {
  return svg(
    "g",
    OUTLINE,
    shape("M-21-2V-6Q-21-17-10-17H10Q21-17 21-6V-2z", "#a8692f"),
    shape("M-21-2H21V18H-21z", "#8a5426"),
    shape("M-15-16H-10V18H-15zM10-16H15V18H10z", GOLD, FINE),
    line("M-21-2H21", INK, 1.5),
    svg("rect", { x: -4.5, y: -6, width: 9, height: 12, rx: 2, fill: GOLD, ...FINE }),
    line("M0-1V2", INK, 2),
  );
}

/** A seat's ship, which fills a square. */
export function ship(seat) {
  const sail = "M-16-22H15Q21-8 16 7Q0 3-16 7Q-11-8-16-22z";
  const hull = "M-27 4H-17L-15 11H16L28 6Q23 25 12 25H-14Q-25 22-27 4z";
  return svg(
    "g",
    { class: `seat-${seat}`, ...OUTLINE },
    shape(sail + hull, "none", { stroke: IVORY, "stroke-width": 5 }),
    line("M0-29V12", INK, 2.4),
    svg("path", { class: "vigo-painted", d: "M0-31 13-27.5 0-24z", ...FINE }),
    shape(hull, "#7a4520"),
    line("M-21 16H20", GOLD, 2),
    svg("path", { class: "vigo-painted", d: sail }),
    shape(SEAT_SHAPES[seat], IVORY, { ...FLAT, transform: "translate(1 -9) scale(1.15)" }),
    seatMark(seat, { size: 21, x: -9.5, y: -19.5 }),
  );
}
