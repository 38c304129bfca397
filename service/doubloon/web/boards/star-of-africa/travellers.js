// The travellers' pins on the map, and their journeys.

import { svg } from "../../lib/dom.js";
import { animate, seatMark } from "../kit.js";
import { distance, pathData, placedAt } from "./geometry.js";
import { icon, shape } from "./icons.js";
import { flightLine } from "./layout.js";
import { HEAD_SIZE, placePins } from "./pin-placement.js";

const STEM_WIDTH = 12;

/** A Map from each seat that is on the board to its pin. The seat to move comes last, on top. */
export function pins(layout, { state: { players }, turn }) {
  const seats = [...players.keys()].filter((seat) => players[seat].spot !== null);
  return new Map(
    seats
      .toSorted((one, other) => (one === turn) - (other === turn))
      .map((seat) => {
        const company = seats.filter((other) => players[other].spot === players[seat].spot);
        const spot = layout.spots.get(players[seat].spot);
        const lean = placePins(layout, spot, company.length).pins[company.indexOf(seat)];
        return [seat, pin(seat, players[seat], spot, lean, seat === turn)];
      }),
  );
}

function pin(seat, player, spot, { tip, head }, isToMove) {
  const [x, y] = head;
  const [left, top] = spot.at;
  const element = svg(
    "g",
    { class: `soa-pin seat-${seat}`, "data-traveller": seat, "data-at": spot.id },
    isToMove && svg("circle", { class: "soa-halo", cx: x, cy: y, r: 17.5 }),
    player.voyage && shape("M-12-4h24L7 4H-7Z", "#a9703a", { class: "soa-hull" }),
    stem(tip, head),
    seatMark(seat, { size: HEAD_SIZE, x: x - HEAD_SIZE / 2, y: y - HEAD_SIZE / 2 }),
    player.visa && icon("visa", [x - 12, y - 11], 0.8),
    player.diamond && icon("diamond", [x + 11, y - 12], 0.9),
  );
  element.style.transform = `translate(${left}px, ${top}px)`;
  return element;
}

function stem(tip, [x, y]) {
  const share = STEM_WIDTH / 2 / distance(tip, [x, y]);
  const [dx, dy] = [(tip[1] - y) * share, (x - tip[0]) * share];
  const corners = [[x - dx, y - dy], tip, [x + dx, y + dy]];
  return svg("path", { class: "soa-stem", d: `${pathData(corners)}Z` });
}

/** The route that an entry's traveller took, as {seat, by, line}, or null if nobody moved. */
export function journeyOf(layout, entry) {
  const event = entry.events.find(({ type }) => type === "player_moved" || type === "player_flew");
  if (!event) return null;
  const { seat, by = "air", origin, to, path } = event;
  const line =
    by === "air"
      ? flightLine(layout, origin, to)
      : [origin, ...path].map((id) => layout.spots.get(id).at);
  return { seat, by, line };
}

export const trail = ({ seat, line }) =>
  svg("path", { class: `soa-trail seat-${seat}`, d: pathData(line) });

export async function travel(element, { by, line }, ms) {
  const stops = line.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
  if (by === "air") element.prepend(aeroplane(line));
  await animate(element, stops, ms);
  element.querySelector(".soa-aeroplane")?.remove();
}

function aeroplane(line) {
  const [[x1, y1], [x2, y2]] = [line[0], line.at(-1)];
  const heading = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const transform = `${placedAt([0, 0], 2)} rotate(${heading})`;
  return svg("g", { class: "soa-aeroplane", transform }, icon("air"));
}
