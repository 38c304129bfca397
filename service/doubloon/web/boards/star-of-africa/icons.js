// Small pictures, each drawn round the origin within about 12 units of it.

import { svg } from "../../lib/dom.js";
import { inlineArt } from "../kit.js";
import { placedAt } from "./geometry.js";

const INK = "#33230f";
const CREAM = "#fdf6e0";
const BRASS = "#e3b448";

export const shape = (d, fill, attrs = {}) => svg("path", { d, fill, ...attrs });

export const stroke = (d, colour, width = 1) =>
  shape(d, "none", {
    stroke: colour,
    "stroke-width": width,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  });

const inked = (d, fill) =>
  shape(d, fill, { stroke: INK, "stroke-width": 0.9, "stroke-linejoin": "round" });

const disc = (r, fill, rim = INK, width = 1.2) =>
  svg("circle", { r, fill, stroke: rim, "stroke-width": width });

export function starPath(tips, outer, inner) {
  const corners = Array.from({ length: tips * 2 }, (_, i) => {
    const [angle, reach] = [(Math.PI * i) / tips, i % 2 ? inner : outer];
    return [Math.sin(angle) * reach, -Math.cos(angle) * reach].map((n) => n.toFixed(2));
  });
  return `M${corners.join(" ")}Z`;
}

const ICONS = {
  diamond: () => [
    inked("M-5.5-7h11l4.5 5.5L0 10-10-1.5Z", "#bfeaff"),
    shape("M0-7l4 5.5L0 10-4-1.5Z", "#fff"),
    stroke("M-10-1.5h20M-5.5-7-4-1.5 0-7l4 5.5L5.5-7M-4-1.5 0 10 4-1.5", "#3d7fa6", 0.6),
  ],
  ruby: () => [
    inked("M0-9l7.8 4.5v9L0 9l-7.8-4.5v-9Z", "#c4172f"),
    shape("M0-4.8l4.2 2.4v4.8L0 4.8l-4.2-2.4v-4.8Z", "#f4586a"),
    stroke("M0-9v4.2M0 9V4.8M7.8-4.5 4.2-2.4M-7.8-4.5l3.6 2.1M7.8 4.5 4.2 2.4M-7.8 4.5l3.6-2.1", "#ffb3ba", 0.6),
  ],
  emerald: () => [
    inked("M-3.5-9h7l3 3V6l-3 3h-7l-3-3V-6Z", "#12804a"),
    shape("M-3-5.5h6v11h-6Z", "#4fd08c"),
    stroke("M-5-7.5l2 2M5-7.5l-2 2M-5 7.5l2-2M5 7.5l-2-2", "#b9f5d3", 0.6),
  ],
  topaz: () => [
    inked("M0-10 9 6 7 8H-7L-9 6Z", "#e08a12"),
    shape("M0-3.5 4.5 4.5h-9Z", "#ffd65a"),
    stroke("M0-9v5.5M8 7 4.5 4.5M-8 7l3.5-2.5", "#fff0b8", 0.6),
  ],
  robber: () => [
    shape(
      "M-11-3q5-4 11-1 6-3 11 1-.5 8-6 8Q2 5 0 2-2 5-5 5q-5.5 0-6-8ZM-8-.5q3 4 5.5.8Q-5-3-8-.5ZM8-.5Q5-3 2.5.3 5 3.5 8-.5Z",
      "#231a14",
      { "fill-rule": "evenodd", stroke: CREAM, "stroke-width": 2, "paint-order": "stroke" },
    ),
  ],
  visa: () => [
    inked("M-6.5-8.5h9.5l3.5 3.5V8.5h-13Z", "#dcebf7"),
    stroke("M-4-5h5M-4-2.2h8M-4 .6h3", "#27527c", 1),
    svg("circle", { cx: 2, cy: 4, r: 2.8, fill: "#b3261e" }),
  ],
  blank: () => [svg("circle", { r: 7, fill: "none", stroke: "#b7a478", "stroke-dasharray": "2 2.4" })],
  ticket: () => [
    inked("M-10-6h20v3.5a2.5 2.5 0 0 0 0 5V6h-20V2.5a2.5 2.5 0 0 0 0-5Z", "#f3d27a"),
    stroke("M0-3.5v7M-2-1.5h4M-3.5 1Q0 6 3.5 1", INK, 1),
  ],
  coin: () => [disc(8.5, BRASS, "#7d5a12"), disc(5.6, "none", "#a87c1e", 1), shape(starPath(4, 4, 1.4), "#7d5a12")],
  faceDown: () => [
    svg("circle", { r: 13, cy: 2, fill: "#0006" }),
    disc(13, "#7c1f1c", "#2e0d0a"),
    disc(10.4, "none", BRASS, 1.1),
    shape(starPath(5, 7.6, 3.2), BRASS),
  ],
  home: () => [
    disc(16, CREAM),
    disc(13.4, "#1d4f7c", BRASS, 1.8),
    shape("M-8 7V-3h-1.5L0-10l9.5 7H8V7H2.8V1.5a2.8 2.8 0 0 0-5.6 0V7Z", CREAM),
  ],
  pirates: () => [
    disc(9.5, "#1c1714", CREAM),
    stroke("M-5.5 2.5l11 3.5M5.5 2.5-5.5 6", CREAM, 1.3),
    shape(
      "M-2.3 2.2V.4a4 4 0 1 1 4.6 0v1.8ZM-1.7-3.9a1.1 1.1 0 1 0 .01 0ZM1.7-3.9a1.1 1.1 0 1 0 .01 0Z",
      CREAM,
      { "fill-rule": "evenodd" },
    ),
  ],
  bedouins: () => [
    disc(9.5, "#1c1714", CREAM),
    shape("M0-6Q2.5-1 7 1v3.5H2.2L0-1l-2.2 5.5H-7V1Q-2.5-1 0-6Z", CREAM),
  ],
  hourglass: () => [
    disc(8, CREAM),
    shape("M-3.8-5h7.6Q3.8-2 1 0q2.8 2 2.8 5h-7.6Q-3.8 2-1 0q-2.8-2-2.8-5Z", INK),
  ],
  land: () => [
    inked("M-6-9h8v8q1 2.5 6 4 2.5 1 2.5 4H-7Q-5.5-1-6-9Z", "#a9703a"),
    shape("M-7.4 6.5h18.3V9H0L-1 8v1h-6.4Z", INK),
    stroke("M2-6h-2.5M2-3h-2.5M3 .5 1 2", CREAM, 1),
  ],
  sea: () => [
    inked("M-11 4h22L7 9.5H-7Z", "#8a5226"),
    inked("M1-11Q9-5 9 2H1ZM-1.5-8V2H-9Z", CREAM),
  ],
  air: () => [
    inked(
      "M11 0Q10-2 4-2L1.5-11h-3.5L-2-1.8-7-1.2-8.5-5h-2.2L-10 0l-.7 5h2.2L-7 1.2-2 1.8V11h3.5L4 2q6 0 7-2Z",
      CREAM,
    ),
    stroke("M-1.5-7h3.5M-1.5 7h3.5", "#c23b22", 1.8),
  ],
  roll: () => [
    inked("M-5-8H5q3 0 3 3V5q0 3-3 3H-5q-3 0-3-3V-5q0-3 3-3Z", CREAM),
    stroke("M-4-4h0M4-4h0M0 0h0M-4 4h0M4 4h0", INK, 3),
  ],
};

export const icon = (name, at = [0, 0], scale = 1) =>
  svg("g", { transform: placedAt(at, scale) }, ...ICONS[name]());

/** A token that has been turned. */
export const tokenFace = (token) =>
  svg(
    "g",
    { "data-token": token },
    disc(13, token === "diamond" ? "#17395c" : CREAM),
    icon(token),
  );

/** A picture that stands beside text. Without a `label` it is decorative. */
export const inline = (picture, label) => inlineArt("soa-icon", 28, picture, label);
