// The moves that are made on the lake itself.

import { svg } from "../../lib/dom.js";
import { target } from "../kit.js";
import * as art from "./art.js";
import {
  CELL,
  COMPASS,
  centreOf,
  fromCorner,
  pieceNamed,
  sameCell,
  sizeOf,
  towards,
  villageSquare,
} from "./layout.js";

/**
 * An adventurer and the ghost may both be able to enter one cell, so the lake offers the moves of
 * one at a time: the ghost's while `steering`.
 */
export function lakeTargets({ state, choices, steering, play }) {
  const markers = steering ? { ghost: ghostStep } : { place, step, home };
  return choices
    .filter(({ move }) => Object.hasOwn(markers, move.type))
    .map(({ move, label }) => {
      const marker = svg(
        "g",
        { class: "sc-target" },
        svg("title", {}, label),
        markers[move.type](state, move),
      );
      return target(marker, { label, move, onActivate: () => play(move) });
    });
}

// Places for a street overlap, so each is picked at its middle: on the line between its two cells.
function place(state, { x, y }) {
  const dir = state.placing_street;
  const [width, height] = { east: [34, 16], south: [16, 34] }[dir] ?? [34, 34];
  return art.at(
    centreOf({ x, y, dir }),
    hitArea(CELL, CELL),
    svg("path", { class: "sc-site", d: art.slab(-width / 2, -height / 2, width, height, 5) }),
    art.line("M-4 0h8M0-4v8", art.INK, 1.8),
    svg(
      "g",
      { class: "sc-preview" },
      dir ? art.street(dir) : art.house(state.placing_house),
      outline({ dir }),
    ),
  );
}

function step(state, move) {
  const piece = pieceNamed(state, move);
  const { width, height } = sizeOf(piece);
  const vacant =
    piece.dir && !state.adventurers.some(({ position }) => position && sameCell(position, piece));
  const aside = { x: width / 2 - 13, y: 13 - height / 2, scale: 0.8 };
  return art.at(
    centreOf(piece),
    hitArea(width, height),
    outline(piece),
    art.at(vacant ? {} : aside, walkBadge()),
  );
}

function home(state) {
  const { village } = state.adventurers[state.turn];
  return [
    art.at(fromCorner(village, -8, -8), hitArea(80, 80)),
    art.at(villageSquare(village), halo(art.disc(0, 0, 24)), walkBadge()),
  ];
}

function ghostStep(state, { dir }) {
  const badge = svg("path", { class: "sc-site", d: art.disc(0, 0, 18) });
  return art.at(
    centreOf(towards(state.ghost, dir)),
    hitArea(CELL, CELL),
    outline({}),
    art.at({ scale: 0.8 }, badge, art.arrow(COMPASS[dir].degrees)),
  );
}

function hitArea(width, height) {
  return svg("rect", { class: "sc-hit", x: -width / 2, y: -height / 2, width, height });
}

function outline(piece) {
  const { width, height } = sizeOf(piece);
  return halo(art.slab(3 - width / 2, 3 - height / 2, width - 6, height - 6, 7));
}

function halo(d) {
  return [art.line(d, art.INK, 7.5), svg("path", { class: "sc-halo", d })];
}

function walkBadge() {
  return [
    svg("path", { class: "sc-site", d: art.disc(0, 0, 15) }),
    art.at({ scale: 0.85 }, art.footprints(art.INK)),
  ];
}
