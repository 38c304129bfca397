// Coasts, rivers and vegetation. The Red Sea and the Mediterranean are widened for their steps.

import { svg } from "../../lib/dom.js";
import { curve, HEIGHT, outline, pathData, points, project, WIDTH } from "./geometry.js";

const degrees = (text) => points(text).map(([lon, lat]) => project(lon, lat));

const MAINLAND = outline(
  degrees(`
  -5.9,36 -5.2,35.6 -4.3,35.1 -2.9,35.4 -2,35 -0.6,35.8 1,36.5 3,36.9 5.2,36.6 6.5,37.1 8.3,36.8
  9.8,37.4 11.2,37 10.4,36.2 11.2,35.2 9.9,34.1 11.3,33.3 13.2,32.9 15.2,32.4 15.8,31.3 17.6,30.9
  19,30.1 20.2,31 19.9,32.1 21.6,33 23.1,32.6 23.4,32.1 25,31.7 27,31.3 29,30.7 30.5,31.6 32.2,31.3
  32.3,29.7 33.4,27.6 34.4,25.6 35.5,24 35.5,23 36.9,22 37.1,20.6 37.3,19 38.5,18 39.3,15.5
  41.2,14.5 43.3,12.3 42.7,11.6 44.3,10.3 46.5,10.8 49,11.3 51.3,12.1 51,10.3 49.5,7 47.8,4.3 45.3,2
  43,0.2 41.5,-1.7 40.2,-2.8 39.2,-4.8 38.7,-6.2 39.6,-7.1 39.3,-8.6 40.6,-10.6 40.4,-12.8
  40.9,-14.8 39.3,-16.8 37,-17.9 34.6,-19.9 35.4,-22.1 35.5,-24.2 32.6,-25.5 33,-26.6 32.3,-28.6
  31,-29.9 29.2,-31.9 27.3,-33.4 25.6,-34.1 22.6,-33.9 20,-35 18.4,-34.1 17.8,-32.8 18.3,-31.7
  16.5,-28.6 15.2,-27 14.5,-24 14.4,-22.3 13.2,-20.4 11.7,-18 11.8,-16 12.6,-13.6 13.9,-11.8
  13,-9.2 13.4,-8.4 12.2,-5.8 11,-3.9 8.6,-1 9.5,0.6 9.9,3.1 8.8,4.6 7.2,4.4 5.9,4.1 4.6,6.3 2,6.3
  0.6,5.7 -2,4.6 -4.2,5.3 -6,4.9 -7.6,4.2 -9.6,5.4 -12.4,7.3 -13.3,9 -15,10.9 -16.7,12.2 -16.7,13.8
  -17.7,14.7 -16.5,16 -16,18.2 -16.4,19.8 -17.2,21 -16,23.6 -14.9,24.8 -14.5,26.2 -13.5,26.7
  -13,27.8 -11.4,28.3 -9.6,30 -9.9,31.3 -8.7,33.2 -6.8,34`),
);

const MADAGASCAR = outline(
  degrees(`
  49.3,-11.6 50.1,-13.4 50.6,-15.7 49.7,-15.6 49.6,-18 48.2,-22 47.2,-25 45.2,-25.8 43.8,-24.6
  43.1,-21.8 44.4,-19.9 43.8,-17.4 44.4,-16.1 46.3,-15.7 47.8,-14.5 48,-13.5 48.7,-13.3`),
);

const ISLETS = [
  "84,122 98,108 120,112 122,134 104,146 88,140",
  "66,124 74,118 78,128 70,133",
  "124,112 133,104 136,112 128,119",
  "192,578 202,562 224,560 234,578 220,597 200,596",
  "799,292 812,289 820,293 808,298",
  "838,624 846,620 848,629 840,631",
].map((text) => outline(points(text)));

const ABROAD = [
  "172,-20 180,8 173,31 198,28 213,42 226,31 248,29 260,18 270,4 290,-20",
  "398,15 414,13 432,10 428,20 430,29 414,23",
  "420,-20 440,4 434,16 448,8 446,-4 460,-20",
  "466,-20 480,18 490,30 486,42 500,52 504,36 514,34 502,14 520,-20",
  `538,-20 534,16 544,46 572,56 582,48 602,58 632,48 630,76 616,104 594,106 598,118 616,134 624,118
   636,138 656,162 666,190 682,210 700,240 716,256 724,284 748,276 768,272 792,260 796,250 824,242
   848,220 868,194 838,178 834,156 812,180 786,178 786,160 774,166 752,122 772,116 792,140 816,152
   836,144 848,162 910,170 910,-20`,
].map((text) => outline(points(text)));

const LAKES = [
  "590,418 606,412 616,424 608,446 592,448 586,432",
  "560,452 566,456 570,482 582,506 576,508 562,484",
  "610,514 616,518 618,544 623,562 617,562 612,542",
  "400,280 414,278 422,290 410,298 408,288",
  "628,372 634,376 637,396 631,392",
].map((text) => outline(points(text)));

const RIVERS = [
  "578,110 580,148 597,166 594,190 575,216 586,240 602,228 606,246 594,266 596,296 584,330 586,372 598,416",
  "594,266 608,290 624,318 648,316 644,300",
  "164,322 196,294 226,266 254,250 278,272 308,304 336,336 330,374",
  "540,528 536,490 526,440 514,408 484,398 456,412 436,446 420,468 396,480",
  "500,536 498,574 518,598 544,598 570,578 604,580 630,606",
  "556,706 524,720 500,708 470,708 436,706",
  "158,310 152,278 128,256 106,260",
].map((text) => pathData(curve(points(text))));

// Each is an ellipse: its centre, then its radii.
const WASHES = {
  desert: [[330, 185, 300, 105], [560, 190, 130, 100], [470, 660, 95, 85], [740, 350, 80, 70]],
  savanna: [[330, 335, 330, 70], [590, 500, 150, 210], [570, 700, 70, 90], [740, 610, 70, 110]],
  forest: [[465, 425, 150, 90], [205, 365, 120, 42], [350, 372, 80, 40], [768, 600, 26, 90]],
};

let drawings = 0;

/** `isBare` leaves out the neighbouring lands and the graticule, which need the map's frame. */
export function terrain({ isBare = false } = {}) {
  // The lobby's cover and a board may be in one document, where ids must differ.
  const prefix = `soa-terrain-${drawings++}`;
  const africa = [MAINLAND, MADAGASCAR, ...ISLETS].join("");
  const abroad = isBare ? "" : ABROAD.join("");
  return svg(
    "g",
    {},
    svg("clipPath", { id: `${prefix}-land` }, svg("path", { d: africa })),
    ...Object.keys(WASHES).map((kind) => fade(`${prefix}-${kind}`, kind)),
    ...[64, 38, 16].map((width) =>
      svg("path", { class: "soa-shallows", d: africa + abroad, "stroke-width": width }),
    ),
    !isBare && svg("path", { class: "soa-graticule", d: graticule() }),
    svg("path", { class: "soa-abroad", d: abroad }),
    svg("path", { class: "soa-ground", d: africa }),
    svg("g", { "clip-path": `url(#${prefix}-land)` }, ...washes(prefix)),
    svg("path", { class: "soa-river", d: RIVERS.join("") }),
    svg("path", { class: "soa-lake", d: LAKES.join("") }),
    svg("path", { class: "soa-coast", d: africa }),
  );
}

function fade(id, kind) {
  const stop = (offset, opacity) =>
    svg("stop", { class: `soa-${kind}`, offset, "stop-opacity": opacity });
  return svg("radialGradient", { id }, stop(0.35, 0.8), stop(1, 0));
}

function washes(prefix) {
  return Object.entries(WASHES).flatMap(([kind, ellipses]) =>
    ellipses.map(([cx, cy, rx, ry]) =>
      svg("ellipse", { cx, cy, rx, ry, fill: `url(#${prefix}-${kind})` }),
    ),
  );
}

function graticule() {
  let d = "";
  for (let x = 70; x < WIDTH; x += 100) d += `M${x} 0V${HEIGHT}`;
  for (let y = 20; y < HEIGHT; y += 100) d += `M0 ${y}H${WIDTH}`;
  return d;
}
