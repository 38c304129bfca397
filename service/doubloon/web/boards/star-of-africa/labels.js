// The places' names, each set where it covers no step.

import { svg } from "../../lib/dom.js";

// The first line's offset from its place, how it is anchored, and whether it lies on the sea or
// takes two lines.
const SETTINGS = {
  tangier: [-32, -10, "end", "sea"],
  cairo: [-21, 12, "end"],
  canary_islands: [-18, -28, "end", "sea", "split"],
  morocco: [38, 31, "end"],
  tunis: [17, -16, "start", "sea"],
  tripoli: [20, -2, "start", "sea"],
  sahara: [0, 28, "middle"],
  egypt: [-17, 5, "end"],
  cape_verde: [-20, -4, "end", "sea", "split"],
  timbuktu: [-17, 1, "end"],
  ain_galaka: [-17, 5, "end"],
  darfur: [18, 18, "start"],
  suakin: [-17, -3, "end"],
  sierra_leone: [-14, 28, "end", "sea", "split"],
  gold_coast: [-18, -6, "end", "split"],
  slave_coast: [22, 16, "start", "split"],
  bahr_el_ghazal: [17, -4, "start", "split"],
  addis_ababa: [15, -26, "start", "split"],
  cape_guardafui: [20, 2, "start", "sea", "split"],
  kandjama: [17, 5, "start"],
  lake_victoria: [-34, -17, "end", "split"],
  congo: [-19, 14, "end", "sea"],
  ocomba: [17, 10, "start"],
  dar_es_salaam: [18, -6, "start", "sea", "split"],
  mozambique: [16, -4, "start", "sea"],
  st_helena: [24, 0, "start", "sea"],
  victoria_falls: [0, -33, "middle", "split"],
  whalefish_bay: [18, 0, "start", "split"],
  dragon_mountain: [27, 10, "start", "sea", "split"],
  cape_town: [4, 34, "end", "sea"],
  tamatave: [20, 6, "start", "sea"],
  cape_st_marie: [12, 28, "start", "sea", "split"],
};

// Enough for the names with the widest letters, in the map's units.
const LETTER_WIDTH = { start: 9.5, token: 8 };
const LINE_HEIGHT = 14.5;

export function label({ id, name, kind, at: [x, y] }) {
  const [dx, dy, anchor, ...traits] = SETTINGS[id];
  const lines = linesOf(id, name);
  const classes = ["soa-name", `soa-name-${kind}`, traits.includes("sea") ? "soa-at-sea" : ""];
  return svg(
    "text",
    { class: classes.join(" "), "data-name": id, y: y + dy, "text-anchor": anchor },
    ...lines.map((line, i) => svg("tspan", { x: x + dx, dy: `${i}em` }, line)),
  );
}

/** Roughly where a place's name lies: its top left and bottom right corners. */
export function labelCorners({ id, name, kind, at: [x, y] }) {
  const [dx, dy, anchor] = SETTINGS[id];
  const lines = linesOf(id, name);
  const width = LETTER_WIDTH[kind] * Math.max(...lines.map((line) => line.trim().length));
  const left = x + dx - width * { start: 0, middle: 0.5, end: 1 }[anchor];
  const top = y + dy - 0.8 * LINE_HEIGHT;
  return [
    [left, top],
    [left + width, top + lines.length * LINE_HEIGHT],
  ];
}

/** Keeps the names of these spots legible, however far the camera zooms out. */
export function emphasise(map, spots) {
  for (const name of map.querySelectorAll("[data-name]")) {
    name.classList.toggle("soa-wanted", spots.some(({ id }) => id === name.dataset.name));
  }
}

const linesOf = (id, name) => (SETTINGS[id].includes("split") ? halves(name) : [name]);

/** Breaks a name at the space nearest to its middle. */
function halves(name) {
  const offCentre = (at) => Math.abs(at - (name.length - 1) / 2);
  const spaces = [...name.matchAll(/ /g)].map(({ index }) => index);
  const [at] = spaces.sort((a, b) => offCentre(a) - offCentre(b));
  return [name.slice(0, at + 1), name.slice(at + 1)];
}
