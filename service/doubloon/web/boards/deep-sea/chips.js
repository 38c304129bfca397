// The treasure. Each level has its own outline and number of pips, as well as its colour.

import { svg } from "../../lib/dom.js";
import { inlineArt } from "../kit.js";

const LEVELS = {
  1: { draw: shell, ink: "#6b2a1a" },
  2: { draw: silverCoin, ink: "#27394a" },
  3: { draw: emerald, ink: "#063d2c" },
  4: { draw: goldSun, ink: "#5a3604" },
};

const PIPS = {
  1: [[0, 0]],
  2: [
    [-4.2, 0],
    [4.2, 0],
  ],
  3: [
    [0, -4.4],
    [-4.4, 3.2],
    [4.4, 3.2],
  ],
  4: [
    [-3.9, -3.9],
    [3.9, -3.9],
    [-3.9, 3.9],
    [3.9, 3.9],
  ],
};

const PILES = {
  2: [
    [-9, -5],
    [9, 5],
  ],
  3: [
    [0, -10],
    [-10, 8],
    [10, 8],
  ],
};

/** One chip of radius 20 around 0,0: face down, or face up if it has a `value`. */
export function chip(level, value) {
  const { draw, ink } = LEVELS[level];
  const face =
    value === undefined
      ? PIPS[level].map(([cx, cy]) => svg("circle", { cx, cy, r: 2.7, fill: ink }))
      : svg("text", { class: "deep-chip-value", y: 6.6, fill: ink }, value);
  return svg("g", { "stroke-linejoin": "round", "stroke-linecap": "round" }, draw(), face);
}

/** A chip, a stack of chips or, with no levels, a blank. */
export function item(levels) {
  if (levels.length === 0) return blank();
  if (levels.length === 1) return chip(levels[0]);
  const pile = PILES[levels.length].map(([x, y], index) =>
    svg("g", { transform: `translate(${x} ${y}) scale(.66)` }, chip(levels[index])),
  );
  return svg("g", {}, pile);
}

export function nameItem(levels) {
  if (levels.length === 0) return "a blank";
  return levels.length === 1
    ? `a level-${levels[0]} chip`
    : `a stack of levels ${levels.join(", ")}`;
}

/** Art of a chip's size as a picture for HTML. Without a label it is decoration. */
export function icon(art, label) {
  return inlineArt("deep-icon", 50, art, label);
}

function blank() {
  return svg(
    "g",
    { stroke: "#cfe9ee", "stroke-width": 1.6, "stroke-linecap": "round" },
    svg("circle", { r: 12, fill: "#0c3350", "stroke-dasharray": "2.5 3.8", "stroke-opacity": 0.8 }),
    svg("path", { d: "M-4-4 4 4M4-4-4 4", "stroke-opacity": 0.6 }),
  );
}

function shell() {
  const outline =
    "M-8 18-7 13Q-21 7-20-2Q-21-9-15-11Q-13-18-6-17Q0-22 6-17Q13-18 15-11Q21-9 20-2Q21 7 7 13L8 18Q0 20-8 18z";
  const ribs =
    "M-7 13-19-1M-4 11-14.5-10.500M-1.5 10-6-16.500M1.5 10 6-16.500M4 11 14.5-10.500M7 13 19-1M-7 13Q0 16 7 13";
  return [
    svg("path", { d: outline, fill: "#ffb99a", stroke: "#7d3420", "stroke-width": 1.5 }),
    svg("path", { d: ribs, fill: "none", stroke: "#dd7f5c", "stroke-width": 1.3 }),
    svg("circle", { r: 10.5, fill: "#ffe6d6" }),
  ];
}

function silverCoin() {
  return [
    svg("circle", { r: 19, fill: "#b4c4d2", stroke: "#27394a", "stroke-width": 1.5 }),
    svg("circle", {
      r: 15.8,
      fill: "none",
      stroke: "#66809a",
      "stroke-width": 1.8,
      "stroke-dasharray": "0 4.135",
    }),
    svg("circle", { r: 12.8, fill: "#f1f6fa", stroke: "#7f96ab" }),
  ];
}

function emerald() {
  return [
    svg("path", { d: "M0-21 19-10.500v21L0 21-19 10.500v-21z", fill: "#2fbf8a" }),
    svg("path", { d: "M0-21 0 0-19 10.500v-21z", fill: "#6fe3b4" }),
    svg("path", { d: "M0 21 0 0 19-10.500v21z", fill: "#149268" }),
    svg("path", {
      d: "M0-21V21M19-10.5-19 10.500M-19-10.5 19 10.5",
      stroke: "#0b6b4b",
      "stroke-width": 0.8,
    }),
    svg("path", {
      d: "M0-14 12.5-7V7L0 14-12.5 7V-7z",
      fill: "#c4f7df",
      stroke: "#0b6b4b",
      "stroke-width": 0.8,
    }),
    svg("path", {
      d: "M0-21 19-10.500v21L0 21-19 10.500v-21z",
      fill: "none",
      stroke: "#063d2c",
      "stroke-width": 1.5,
    }),
  ];
}

function goldSun() {
  const points = Array.from({ length: 24 }, (_, index) => {
    const [angle, radius] = [(index * Math.PI) / 12, index % 2 ? 16.5 : 22];
    return `${(radius * Math.sin(angle)).toFixed(1)},${(radius * Math.cos(angle)).toFixed(1)}`;
  });
  return [
    svg("polygon", {
      points: points.join(" "),
      fill: "#f5b722",
      stroke: "#5a3604",
      "stroke-width": 1.4,
    }),
    svg("circle", { r: 13, fill: "#ffe690", stroke: "#b9780c", "stroke-width": 1.4 }),
  ];
}
