import { svg } from "../lib/dom.js";

const STARS = [
  [90, 30], [260, 14], [455, 18], [640, 12], [790, 22], [850, 96], [905, 48], [1120, 24],
  [1165, 82], [1310, 18], [1490, 70], [1560, 34],
];
// The banner is wide enough for any screen, and a narrower one shows its middle.
const LEFT = -1200;
const WIDTH = 4000;

/** The lobby's banner: a ship under a moon that looks like a doubloon. */
export function seascape() {
  const frame = { viewBox: `${LEFT} 0 ${WIDTH} 200`, preserveAspectRatio: "xMidYMax slice" };
  return svg(
    "svg",
    { ...frame, class: "seascape", "aria-hidden": "true" },
    STARS.map(([cx, cy], index) => svg("circle", { class: "star", cx, cy, r: 1 + (index % 2) })),
    svg("g", { class: "vessel" }, moon(), ship()),
    wave("far", 160, 80),
    wave("middle", 174, 110),
    wave("near", 190, 70),
  );
}

function wave(depth, y, length) {
  const crests = ` t${length} 0`.repeat(Math.ceil(WIDTH / length));
  const d = `M${LEFT} ${y}q${length / 2}-11 ${length} 0${crests}V201H${LEFT}z`;
  return svg("path", { class: depth, d });
}

function moon() {
  return [
    svg("circle", { class: "halo", cx: 1020, cy: 92, r: 84 }),
    svg("circle", { class: "moon", cx: 1020, cy: 92, r: 66 }),
    svg("circle", { class: "rim", cx: 1020, cy: 92, r: 58 }),
  ];
}

function ship() {
  const hull = "M-52-20h20l3 7h52l5-5 30-9-24 15Q28 6 14 8h-50Q-48 0-52-20z";
  const masts = "M-27-12v-66h2v66zM1-12v-92h2v92zM24-12v-62h2v62zM3-104l16 4-16 4z";
  const sails = [
    "M-13-55h31q7 17 0 35h-33q7-18 2-35z",
    "M-9-88h23q6 14 2 29h-28q6-15 3-29z",
    "M-27-72q12 24 9 48h-30q16-20 21-48z",
    "M27-70q8 28 26 43l-27 5q4-24 1-48z",
  ];
  const parts = [hull, masts, ...sails].map((d) => svg("path", { d }));
  return svg("g", { class: "ship", transform: "translate(1016 158) rotate(-3)" }, parts);
}
