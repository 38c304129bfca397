// The divers and their submarine.

import { svg } from "../../lib/dom.js";
import { seatMark } from "../kit.js";
import { HATCH } from "./layout.js";

const OUTLINE = {
  stroke: "#1c1708",
  "stroke-width": 1.3,
  "stroke-linejoin": "round",
  "stroke-linecap": "round",
};
const BRASS = "#e9b949";
const DARK_BRASS = "#a9741a";
const PORTHOLE_GAP = 36;

/** Returns the CSS transform that turns a diver's body towards where it is heading. */
export function posture(facing, direction) {
  return `scale(${facing}, 1) rotate(${direction === "up" ? -13 : 9}deg)`;
}

/** A diver, about 66 by 36 around 0,0. `load` is the number of items carried. */
export function diver(seat, { facing, direction, load }) {
  const body = svg("g", { class: "deep-body", ...OUTLINE }, swimmer());
  body.style.transform = posture(facing, direction);
  return svg(
    "g",
    { class: `seat-${seat}` },
    body,
    seatMark(seat, { size: 20, x: -10, y: -9 }),
    svg(
      "g",
      { transform: `translate(${-22 * facing} ${direction === "up" ? -11 : 13})` },
      arrow(direction),
    ),
    load > 0 && svg("g", { transform: `translate(${25 * facing} 17)` }, sack(load)),
  );
}

function swimmer() {
  return [
    svg("path", {
      d: "M-23-7-34-14Q-37-8-35-3L-23-2zM-22 4-35 2Q-36 8-33 12L-21 9z",
      fill: "#ffd98a",
    }),
    svg("path", {
      class: "deep-suit",
      d: "M-6-6Q-15-4-24-8L-25-1Q-16 3-6 2zM-6 0Q-14 5-23 3L-22 10Q-12 12-4 8z",
    }),
    svg("rect", { x: -12, y: -15, width: 21, height: 9, rx: 4.5, fill: "#d7e1e8" }),
    svg("rect", { class: "deep-suit", x: -13, y: -8, width: 28, height: 18, rx: 9 }),
    svg("path", { class: "deep-suit", d: "M7 3Q12 13 23 12L23 7Q16 7 13 1z" }),
    svg("circle", { cx: 21, cy: -4, r: 11, fill: BRASS }),
    svg("path", {
      d: "M13-10Q16-13.5 21-13",
      fill: "none",
      stroke: "#fff3c4",
      "stroke-width": 1.6,
    }),
    svg("circle", {
      cx: 24,
      cy: -3.5,
      r: 6.2,
      fill: "#bdf0f7",
      stroke: "#6d4709",
      "stroke-width": 1.8,
    }),
    svg("circle", { cx: 25.5, cy: -4, r: 1.4, fill: "#1c1708", stroke: "none" }),
  ];
}

/** A disc of radius 8 that points up or down. */
export function arrow(direction) {
  const [fill, stroke] = direction === "up" ? ["#fffaf0", "#0f2f47"] : ["#0f2f47", "#fffaf0"];
  return svg(
    "g",
    {
      transform: direction === "up" ? "rotate(180)" : null,
      stroke,
      "stroke-linecap": "round",
      "stroke-linejoin": "round",
    },
    svg("circle", { r: 7.5, fill }),
    svg("path", { d: "M0-4V4M-3.5.5 0 4 3.5.5", fill: "none", "stroke-width": 1.9 }),
  );
}

function sack(load) {
  return [
    svg("path", {
      d: "M-4-11H4L2.5-7Q10-3 9.5 4Q9 10 0 10T-9.5 4Q-10-3-2.5-7z",
      fill: "#ecd3a0",
      ...OUTLINE,
    }),
    svg("text", { class: "deep-load", y: 7 }, load),
  ];
}

/** The centre of a seat's porthole, in the submarine's own units. */
export function porthole(seat, seats) {
  const gap = Math.min(PORTHOLE_GAP * 1.5, (PORTHOLE_GAP * 6) / seats);
  return { x: 8 + (seat - (seats - 1) / 2) * gap, y: 2 };
}

/** The submarine, about 330 by 115 around 0,0, with a porthole for each seat. */
export function submarine(seats) {
  const hull = "M-140 0Q-118-36-50-37H70Q150-36 152 2Q150 38 70 39H-50Q-118 37-140 0z";
  const rivets = {
    fill: "none",
    stroke: "#7a4e0c",
    "stroke-width": 2.2,
    "stroke-dasharray": "0 9",
  };
  return svg(
    "g",
    { ...OUTLINE, "stroke-width": 1.8 },
    svg("path", { d: "M-104-22-130-44H-144L-134-4zM-104 24-130 44H-144L-134 4z", fill: "#b5482c" }),
    svg("path", {
      d: "M-155 0Q-166-22-156-24Q-148-20-155 0Q-144 22-154 24Q-162 20-155 0z",
      fill: BRASS,
    }),
    svg("rect", { x: -159, y: -4, width: 24, height: 8, rx: 4, fill: DARK_BRASS }),
    svg("path", { d: "M44-58V-72Q44-79 51-79H60V-71H52V-58z", fill: DARK_BRASS }),
    svg("path", { d: "M8-58V-80", fill: "none" }),
    svg("path", { d: "M8-80Q-2-82-14-75Q-2-73 8-68z", fill: "#b5482c", "stroke-width": 1.2 }),
    svg("path", { d: "M-14-35-5-57H61L68-35z", fill: "#dfa534" }),
    svg("rect", { x: -9, y: -62, width: 74, height: 7, rx: 3.5, fill: "#b5482c" }),
    [12, 28, 44].map((cx) =>
      svg("circle", { cx, cy: -46, r: 3.6, fill: "#bdf0f7", "stroke-width": 1.3 }),
    ),
    svg("rect", {
      x: HATCH.x - 14,
      y: HATCH.y - 14,
      width: 28,
      height: 16,
      rx: 4,
      fill: DARK_BRASS,
    }),
    svg("path", { d: hull, fill: "#f2c14e", stroke: "none" }),
    svg("path", {
      d: "M-131 12Q-90 25-40 25H70Q128 25 150 13Q141 38 70 39H-50Q-108 37-131 12z",
      fill: "#cf8f26",
      stroke: "none",
    }),
    svg("path", {
      d: "M-92-22Q-72-29-46-29H72Q104-29 120-21",
      fill: "none",
      stroke: "#fff0b8",
      "stroke-width": 4,
    }),
    svg("path", { d: "M-88-18Q-68-22-46-22H110M-84 29Q-64 32-46 32H98", ...rivets }),
    svg("path", { d: "M124-26Q151-17 152 2Q151 20 124 29Q117 2 124-26z", fill: "#b5482c" }),
    svg("path", {
      d: "M-108-24Q-113 0-108 25",
      fill: "none",
      stroke: "#7a4e0c",
      "stroke-width": 1.3,
    }),
    svg("path", { d: hull, fill: "none" }),
    svg("circle", { cx: 139, cy: 1, r: 6, fill: "#fff6c9", "stroke-width": 1.3 }),
    Array.from({ length: seats }, (_, seat) => glass(porthole(seat, seats))),
  );
}

function glass({ x, y }) {
  return svg(
    "g",
    { transform: `translate(${x} ${y})`, "stroke-width": 1.2 },
    svg("circle", { r: 17, fill: DARK_BRASS }),
    svg("circle", { r: 14, fill: "#123c58" }),
    svg("path", { d: "M-9-3Q-8-8-3-9", fill: "none", stroke: "#8fd3e3", "stroke-width": 2 }),
  );
}

/** A seat's mark in a lit porthole, with a tick once the diver is back from this dive. */
export function passenger(seat, back) {
  return svg(
    "g",
    {},
    svg("circle", { r: 13.5, fill: "#d9f6fa" }),
    seatMark(seat, { size: 25, x: -12.5, y: -12.5 }),
    back && [
      svg("circle", { cx: 11, cy: 13, r: 7, fill: "#1d6638", stroke: "#fff", "stroke-width": 1.2 }),
      svg("path", {
        d: "M7.5 13 10 15.7 14.5 10.3",
        fill: "none",
        ...OUTLINE,
        stroke: "#fff",
        "stroke-width": 1.9,
      }),
    ],
  );
}
