// A tile's face and back, 56 across around 0,0. A colour always comes with its seat's shape.

import { svg } from "../../lib/dom.js";
import { inlineArt, SEAT_SHAPES } from "../kit.js";
import { EVENTS, key, OUTLINE, padlock, TREASURES } from "./pictures.js";

export const COLOURS = ["red", "blue", "green", "yellow", "white", "purple"];

const EVENT_GROUNDS = {
  pirate: "#26232b",
  dolphin: "#d5f3f7",
  wave: "#cfe6fb",
  sailboat: "#ffe6a3",
};
const SQUARE = { x: -28, y: -28, width: 56, height: 56, rx: 7 };

export function face(kind) {
  return svg(
    "g",
    { "data-kind": kind, ...OUTLINE },
    painting(kind),
    svg("rect", { ...SQUARE, class: "vigo-rim" }),
  );
}

export function back() {
  return svg(
    "g",
    {},
    svg("rect", { ...SQUARE, class: "vigo-back" }),
    svg("path", {
      class: "vigo-ripples",
      d: "M-19-11q4 5 8 0q4 5 8 0q4 5 8 0M-5 1q4 5 8 0q4 5 8 0q4 5 8 0M-17 13q4 5 8 0q4 5 8 0",
    }),
  );
}

export function nameTile(kind) {
  return kind === "empty" ? "empty piece" : kind.replace("_lock", " lock piece").replace("_", " ");
}

/** Art of a tile's size as a picture for HTML. Without a label it is decoration. */
export function icon(art, label) {
  return inlineArt("vigo-icon", 60, art, label);
}

function painting(kind) {
  if (kind in EVENTS)
    return [svg("rect", { ...SQUARE, fill: EVENT_GROUNDS[kind] }), EVENTS[kind]()];
  if (kind in TREASURES || kind === "empty")
    return [planks({ fill: "#96602e" }), hollow(), TREASURES[kind]?.()];
  const [colour, part] = kind.split("_");
  const seat = COLOURS.indexOf(colour);
  return svg("g", { class: `seat-${seat}` }, COLOURED[part](seat));
}

const COLOURED = {
  key: (seat) => [
    svg("rect", { ...SQUARE, fill: "#ecdcb4" }),
    key(),
    emblem(seat, 15, -15, 0.85, "vigo-painted"),
  ],
  lock: (seat) => [
    planks({ class: "vigo-painted" }),
    svg("g", { transform: "translate(-7 3)" }, padlock()),
    emblem(seat, 15, -15, 0.85),
  ],
  piece: (seat) => [
    planks({ class: "vigo-painted" }),
    svg("path", { d: "M-22-28h6v56h-6zM16-28h6v56h-6z", fill: "#3b3a40", "stroke-width": 1 }),
    svg("path", {
      d: "M-19-21V22M19-21V22",
      stroke: "#cfd5db",
      "stroke-width": 2.6,
      "stroke-dasharray": "0 14",
    }),
    emblem(seat, 0, 0, 1.05),
  ],
};

function planks(paint) {
  return [
    svg("rect", { ...SQUARE, ...paint }),
    svg("path", { d: "M-28-14H28M-28 0H28M-28 14H28", "stroke-opacity": 0.3, "stroke-width": 1.2 }),
  ];
}

function hollow() {
  return svg("rect", {
    x: -22,
    y: -22,
    width: 44,
    height: 44,
    rx: 9,
    fill: "#58331a",
    stroke: "#3c210f",
  });
}

function emblem(seat, x, y, scale, paint = "vigo-inlay") {
  return svg("path", {
    class: paint,
    d: SEAT_SHAPES[seat],
    transform: `translate(${x} ${y}) scale(${scale})`,
  });
}
