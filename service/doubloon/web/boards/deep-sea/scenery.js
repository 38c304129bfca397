// The sky, the sea and its bed: the parts of the scene that never change.

import { svg } from "../../lib/dom.js";

let gradientsMade = 0;

/** A backdrop of any size, whose water begins at `surface`. */
export function scenery({ width, height, surface }) {
  const size = Math.min(1, Math.max(0.5, height / 520), width / 520);
  const at = (x, y, scale, art) =>
    svg(
      "g",
      {
        transform: `translate(${x * width} ${y}) scale(${scale * size} ${Math.abs(scale) * size})`,
      },
      art,
    );
  const depth = (share) => surface + share * (height - surface);
  const sky = gradient(["deep-sky-high", "deep-sky-low"]);
  const water = gradient(["deep-shallows", "deep-midwater", "deep-depths", "deep-abyss"]);
  const light = gradient(["deep-ray-top", "deep-ray-end"]);
  return svg(
    "g",
    { "aria-hidden": "true" },
    svg("defs", {}, sky.element, water.element, light.element),
    svg("rect", { width, height: surface + 8, fill: sky.paint }),
    heavens(width, surface, size),
    at(0.06, surface * 0.56, 0.8, cloud()),
    at(0.5, surface * 0.42, 0.7, cloud()),
    at(0.8, surface * 0.3, 0.55, cloud()),
    svg("path", {
      class: "deep-far-wave",
      d: `${swell(width, surface - 5, -26)}V${surface + 20}H0z`,
    }),
    svg("path", { d: `${swell(width, surface, 0)}V${height}H0z`, fill: water.paint }),
    svg("path", { class: "deep-foam", d: swell(width, surface, 0) }),
    [0.1, 0.34, 0.52, 0.78].map((x, index) =>
      ray(x * width, surface + 4, (30 + 22 * (index % 2)) * size, depth(0.8), light.paint),
    ),
    svg(
      "g",
      { fill: "#04223a", opacity: 0.2 },
      at(0.62, depth(0.57), -1, whale()),
      at(0.06, depth(0.1), 1, shoal()),
      at(0.82, depth(0.38), -0.9, shoal()),
    ),
    at(0.045, depth(0.3), 1, jellyfish()),
    at(0.955, depth(0.56), 0.85, jellyfish()),
    at(0.3, depth(0.38), 1, bubbles()),
    at(0.93, depth(0.24), 0.9, bubbles()),
    at(0.42, depth(0.75), 0.8, bubbles()),
    svg("path", {
      d: ridge(width, height, 62 * size, [0.9, 0.5, 0.25, 0.55, 0.3, 0.45, 0.7, 1.2]),
      fill: "#0a2742",
    }),
    at(0.7, height - 14 * size, 1, wreck()),
    [
      [0.015, 1.1],
      [0.2, -0.6],
      [0.45, 0.55],
      [0.935, -0.9],
      [0.98, 1.25],
    ].map(([x, scale]) => at(x, height - 6, scale, kelp())),
    svg("path", {
      d: ridge(width, height, 24 * size, [1, 0.7, 0.9, 0.55, 0.8, 0.6, 1, 1.1]),
      fill: "#1b3a52",
    }),
    at(0.27, height - 8 * size, 0.8, coral("#c9607a")),
    at(0.565, height - 5 * size, -0.65, coral("#d98a4e")),
    at(0.89, height - 10 * size, 1, coral("#9a6cc4")),
    at(0.38, height - 9 * size, 1, starfish()),
    at(0.82, height - 8 * size, -0.8, starfish()),
  );
}

function gradient(stopClasses) {
  gradientsMade += 1;
  const id = `deep-gradient-${gradientsMade}`;
  const stops = stopClasses.map((name, index) =>
    svg("stop", { class: name, offset: index / (stopClasses.length - 1) }),
  );
  return { element: svg("linearGradient", { id, x2: 0, y2: 1 }, stops), paint: `url(#${id})` };
}

function heavens(width, surface, size) {
  const stars = Array.from({ length: 22 }, (_, index) =>
    svg("circle", {
      cx: ((index * 0.618) % 1) * width,
      cy: (((index * index * 0.137) % 0.75) + 0.06) * surface,
      r: 0.6 + (index % 3) * 0.3,
    }),
  );
  const centre = { cx: width * (width > 500 ? 0.77 : 0.66), cy: surface * 0.5 };
  return [
    svg("g", { class: "deep-stars" }, stars),
    svg("circle", { class: "deep-sun", ...centre, r: 27 * size, opacity: 0.25 }),
    svg("circle", { class: "deep-sun", ...centre, r: 17 * size }),
  ];
}

function swell(width, y, shift) {
  return `M${shift} ${y}q15-7 30 0${"t30 0".repeat(Math.ceil(width / 30) + 1)}`;
}

function ray(x, top, breadth, bottom, fill) {
  const lean = (bottom - top) * 0.3;
  return svg("path", {
    d: `M${x + lean} ${top}h${breadth}L${x + breadth * 2} ${bottom}H${x - breadth}z`,
    fill,
  });
}

function ridge(width, height, rise, heights) {
  const step = width / (heights.length - 1);
  const [first, ...rest] = heights.map((share) => height - share * rise);
  const hills = rest.map((y, index) => `S${(index + 0.6) * step} ${y} ${(index + 1) * step} ${y}`);
  return `M0 ${height}V${first}${hills.join("")}V${height}z`;
}

function cloud() {
  return svg("path", {
    class: "deep-cloud",
    d: "M-38 10a10 10 0 0 1 4-19a15 15 0 0 1 27-7a13 13 0 0 1 22 6a10 10 0 0 1 17 6a7 7 0 0 1 2 14z",
  });
}

function whale() {
  return svg("path", {
    d: "M110 0Q108-30 50-31Q-10-30-60-8Q-84 0-98-12Q-102-30-124-34Q-116-20-114-10Q-126-6-136 6Q-116 6-102 0Q-84 22-30 27L12 30Q4 44-10 50Q24 48 40 30Q108 28 110 0z",
  });
}

function shoal() {
  return [
    [0, 0],
    [24, -9],
    [20, 11],
    [46, 2],
    [-20, 9],
    [-14, -12],
  ].map(([x, y]) => svg("path", { d: `M${x} ${y}q-7-6-13-1l-5-3v8l5-3q6 5 13-1z` }));
}

function jellyfish() {
  return svg(
    "g",
    { opacity: 0.42 },
    svg("path", { d: "M-13 0Q-13-16 0-16T13 0Q0 4-13 0z", fill: "#ffd3ec" }),
    svg("path", {
      d: "M-8 3q-4 7 0 13t-1 11M-2 4q4 8 0 15t1 14M4 4q-3 7 1 13t0 10M9 3q4 6 1 15",
      fill: "none",
      stroke: "#ffd3ec",
      "stroke-width": 1.4,
      "stroke-linecap": "round",
    }),
  );
}

export function bubbles() {
  const rings = [
    [0, 0, 2],
    [5, -10, 3],
    [-1, -22, 4],
  ].map(([cx, cy, r]) => svg("circle", { cx, cy, r }));
  return svg(
    "g",
    { fill: "#fff", "fill-opacity": 0.1, stroke: "#fff", "stroke-opacity": 0.4 },
    rings,
  );
}

function wreck() {
  return svg(
    "g",
    { transform: "rotate(-8)", fill: "#123550" },
    svg("path", { d: "M-78-36H-44L-40-24H-8L-2-14 6-25H52L84-36Q72 0 44 10H-58Q-74-6-78-36z" }),
    svg("path", {
      d: "M-26-22V-84M-46-68-6-72M28-22V-52L36-60M76-33 104-46",
      stroke: "#123550",
      "stroke-width": 4,
      fill: "none",
    }),
    [-52, -28, 22, 44].map((cx) => svg("circle", { cx, cy: -11, r: 3.2, fill: "#071c33" })),
  );
}

function kelp() {
  return [
    svg("path", { d: "M0 0Q-14-24-2-46T-4-98Q12-72 6-46T7 0z", fill: "#17695f" }),
    svg("path", {
      d: "M8 0Q22-16 15-34T24-68Q20-50 24-34T15 0zM-6 0Q-20-12-16-28T-22-52Q-8-42-9-27T1 0z",
      fill: "#1f8570",
    }),
  ];
}

function coral(stroke) {
  const d = "M0 0V-16L-9-25V-33M-9-25-17-27M0-16 7-26 5-37M7-26 15-31M0-7 13-13 20-21M0-8-13-13";
  return svg("path", {
    d,
    fill: "none",
    stroke,
    "stroke-width": 4.5,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    opacity: 0.85,
  });
}

function starfish() {
  const d = "M0-7 2.5-2 9-2 4 1.5 6 6 0 3.5-6 6-4 1.5-9-2-2.5-2z";
  return svg("path", {
    d,
    fill: "#d9774e",
    stroke: "#d9774e",
    "stroke-width": 1.5,
    "stroke-linejoin": "round",
  });
}
