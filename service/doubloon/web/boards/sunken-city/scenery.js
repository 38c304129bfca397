// What never moves: the water, the shore and the villages.

import { svg } from "../../lib/dom.js";
import { seatMark } from "../kit.js";
import { at, chest, disc, flat, line, shape, slab } from "./art.js";
import { CELL, LAKE, SHORE, centreOf, fromCorner, villageSquare } from "./layout.js";

const QUAY = 18;

/** `villages` names those that are seated, by seat. */
export function scenery(data, villages) {
  const side = LAKE + 2 * SHORE;
  return svg(
    "g",
    { "aria-hidden": "true" },
    svg("rect", { class: "sc-land", x: -SHORE, y: -SHORE, width: side, height: side, rx: 16 }),
    svg("path", { class: "sc-sand", d: beach() }),
    svg("path", { class: "sc-quay", d: slab(-QUAY, -QUAY, LAKE + 2 * QUAY, LAKE + 2 * QUAY, 6) }),
    data.lake.map((row, y) => [...row].map((kind, x) => at(centreOf({ x, y }), water(kind, x, y)))),
    svg("rect", { class: "sc-shallows", x: 3, y: 3, width: LAKE - 6, height: LAKE - 6 }),
    svg("rect", { class: "sc-waterline", width: LAKE, height: LAKE }),
    data.lake.map((_, index) => coordinates(index)),
    data.villages.map((each) => village(each, villages.indexOf(each.name))),
  );
}

function beach() {
  const [from, to] = [-30, LAKE + 30];
  const bends = (step) => Array(9).fill(step).join("");
  return (
    `M${from} ${from}q30-12 60 0${bends("t60 0")}q12 30 0 60${bends("t0 60")}` +
    `q-30 12-60 0${bends("t-60 0")}L${from} ${to}q-12-30 0-60${bends("t0-60")}z`
  );
}

// The commentary names cells by these numbers.
function coordinates(index) {
  const middle = (index + 0.5) * CELL;
  return [
    svg("text", { class: "sc-coordinate", x: middle, y: -4 }, index),
    svg("text", { class: "sc-coordinate", x: -9, y: middle + 5 }, index),
  ];
}

const RUINS = [
  "M-15 14h30v4h-30zM-12 12V-8h6v20zM-14-13h10v4h-10zM5 12V-1l3 2 3-4v15z",
  "M-15 17V-2a15 15 0 0 1 21-13L3-8A8 8 0 0 0-8-2v19zM8 17V4l4-3 3 3v13z",
  "M-16-6 0-16l9 5-2 5zM-13-4h5v17h-5zM-2-4h5v17h-5zM9 4l5-2v11H9zM-16 15h32v3h-32z",
];
const WAVE = "q3.5-4 7 0t7 0 7 0";
const FISH = "M-9 0q7-7 14-1l5-4v10L5 1q-7 6-14-1z";

/** A cell of the lake. Ruins mark the dark ones, so that it is not by their colour alone. */
export function water(kind, x = 0, y = 0) {
  const variety = (x * 7 + y * 5 + x * y) % 11;
  const tone = kind === "." ? "sc-light" : "sc-dark";
  const bed = svg("rect", {
    class: `sc-water ${tone}`,
    x: -CELL / 2,
    y: -CELL / 2,
    width: CELL,
    height: CELL,
  });
  if (kind === "C") {
    return [
      bed,
      line(disc(0, 0, 25), "#e2b95a", 1.5),
      svg("g", { opacity: 0.8 }, at({ x: 0, y: 0, scale: 1.15 }, chest())),
    ];
  }
  if (kind === "d") return [bed, flat(RUINS[variety % RUINS.length], "#8fd0e0", 0.24)];
  if (variety === 3)
    return [
      bed,
      flat(FISH, "#0c3d57", 0.22),
      at({ x: 13, y: 12, scale: 0.6 }, flat(FISH, "#0c3d57", 0.22)),
    ];
  const ripple = `M${variety - 21} ${2 * variety - 16}${WAVE}${variety % 2 ? `m-12 8${WAVE}` : ""}`;
  return [bed, line(ripple, "#fff", 1.4, { opacity: 0.22 })];
}

function village({ name, territory }, seat) {
  const seated = seat >= 0;
  const alongBothShores = (distances, art) =>
    distances.flatMap((along) => [
      at(fromCorner(name, along, -33), art()),
      at(fromCorner(name, -33, along), art()),
    ]);
  const square = villageSquare(name);
  return svg(
    "g",
    { class: seated ? `seat-${seat}` : "sc-deserted" },
    seated && border(name, Math.sqrt(territory.length) * CELL),
    alongBothShores([140, 232], palm),
    alongBothShores([168], bush),
    alongBothShores(seated ? [30, 64, 98] : [64], hut),
    seated && jetty(name),
    svg("path", { class: "sc-square", d: disc(square.x, square.y, 25) }),
    seated && svg("g", { opacity: 0.55 }, seatMark(seat, { x: square.x - 12, y: square.y - 12 })),
  );
}

function border(name, reach) {
  const corners = [
    [0, reach],
    [reach, reach],
    [reach, 0],
  ].map((point) => fromCorner(name, ...point));
  const d = `M${corners.map(({ x, y }) => `${x} ${y}`).join("L")}`;
  return buoys(d);
}

/** The line that marks off a seat's territory. */
export function buoys(d) {
  const spaced = { "stroke-dasharray": "0 20" };
  return [
    line(d, "#fdf6e3", 1.2, { opacity: 0.55 }),
    line(d, "#fdf6e3", 6.5, spaced),
    line(d, null, 4.8, { ...spaced, class: "sc-seat-stroke" }),
  ];
}

function jetty(name) {
  const [from, to] = [fromCorner(name, -6, -6), fromCorner(name, 19, 19)];
  const d = `M${from.x} ${from.y}L${to.x} ${to.y}`;
  const butt = { "stroke-linecap": "butt" };
  return [
    line(d, "#4a3018", 19, butt),
    line(d, "#c08a4d", 16, { ...butt, "stroke-dasharray": "4.5 1.2" }),
  ];
}

export function hut() {
  return [
    shape("M-10-1h20v13h-20z", "#f6e9c8"),
    shape("M-14 0 0-13 14 0z", null, { class: "sc-seat-fill" }),
    flat("M-3 12V6a3 3 0 0 1 6 0v6z", "#5b4630"),
  ];
}

export function palm() {
  return [
    line("M-2 13q4-9 2-18", "#6b4a26", 3),
    shape(
      "M0-5q-8-3-14 4 0-10 11-7-3-4-8-4 8-4 11 3 4-7 12-3-6 0-8 4 10-2 10 8-6-7-12-5 4 3 3 8-4-3-5-8z",
      "#3f8a48",
      { stroke: "#1f4a28", "stroke-width": 0.9 },
    ),
  ];
}

function bush() {
  return shape("M-10 6a5 5 0 0 1 2-9 7 7 0 0 1 13-1 5.5 5.5 0 0 1 5 10z", "#5c9c4e", {
    stroke: "#1f4a28",
    "stroke-width": 0.9,
  });
}
