// Winning chances as bands that fill the height between them: the wider, the likelier.

import { seatMark } from "../boards/kit.js";
import { svg } from "../lib/dom.js";

const WIDTH = 280;
const HEIGHT = 130;
const MARK = 18;
const FLAG = 11;

export function chanceGraph({ chances, costly_moves: costly }, last, seek) {
  const x = (seq) => (WIDTH * seq) / last;
  // For each point, the edges between the bands, from the top of the first.
  const points = chances.map(({ seq, chances: shares }) => ({ x: x(seq), edges: edgesOf(shares) }));
  const outline = [{ ...points[0], x: 0 }, ...points, { ...points.at(-1), x: WIDTH }];
  const seats = [...chances[0].chances.keys()];
  const cursor = svg("g", { class: "cursor" }, [
    svg("path", { class: "casing", d: `M0 0V${HEIGHT}` }),
    svg("path", { d: `M0 0V${HEIGHT + 4}` }),
  ]);
  const element = svg(
    "svg",
    {
      class: "graph",
      viewBox: `-6 ${-FLAG - 3} ${WIDTH + 12} ${HEIGHT + FLAG + 8}`,
      role: "img",
      "aria-label": "Each seat's chance of winning, from the first entry to the last",
      onpointerdown: scrub,
      onpointermove: scrub,
    },
    seats.map((seat) => band(outline, seat)),
    svg("path", { class: "half", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    costly.map((move) => flag(move, x(move.seq))),
    seats.map((seat) => label(outline, seat)),
    cursor,
  );

  function scrub(event) {
    if (event.buttons !== 1) return;
    const flagged = event.target.closest("[data-before]");
    const inside = new DOMPoint(event.x, event.y).matrixTransform(element.getScreenCTM().inverse());
    seek(flagged ? Number(flagged.dataset.before) : Math.round((last * inside.x) / WIDTH));
  }

  return { element, show: (seq) => cursor.setAttribute("transform", `translate(${x(seq)})`) };
}

function edgesOf(shares) {
  const sums = [0];
  for (const share of shares) sums.push(sums.at(-1) + share);
  return sums.map((sum) => (HEIGHT * sum) / (sums.at(-1) || 1));
}

function band(outline, seat) {
  const edge = (side) => outline.map(({ x, edges }) => `${x.toFixed(1)},${edges[side].toFixed(1)}`);
  const points = [...edge(seat), ...edge(seat + 1).reverse()].join(" ");
  return svg("polygon", { class: `band seat-${seat}`, points });
}

/** A seat's mark, where its band stays widest for the length of a mark. */
function label(outline, seat) {
  const rooms = [];
  for (let x = MARK / 2 + 2; x < WIDTH - MARK / 2; x += MARK / 2) {
    const from = outline.findLastIndex((point) => point.x <= x - MARK / 2);
    const to = outline.findIndex((point) => point.x >= x + MARK / 2);
    const near = outline.slice(from, to + 1);
    const top = Math.max(...near.map(({ edges }) => edges[seat]));
    const bottom = Math.min(...near.map(({ edges }) => edges[seat + 1]));
    rooms.push({ x, y: (top + bottom) / 2, height: bottom - top });
  }
  const [{ x, y }] = rooms.sort((a, b) => b.height - a.height);
  return seatMark(seat, { size: MARK, x: x - MARK / 2, y: y - MARK / 2 });
}

function flag({ seq, seat, label: move }, x) {
  return svg(
    "g",
    { class: `flag seat-${seat}`, transform: `translate(${x})`, "data-before": seq - 1 },
    svg("title", {}, `A costly move: ${move}`),
    svg("path", { class: "pole", d: `M0 0V${HEIGHT}` }),
    svg("path", { class: "pennant", d: `M0 0l-6 ${-FLAG}h12z` }),
  );
}
