// Beside the chart: the round, the sailboats taken, every seat's hand, and what things score.

import { html } from "../../lib/dom.js";
import { rove, seatMark, target } from "../kit.js";
import { chest } from "./pictures.js";
import { face, icon, nameTile } from "./tiles.js";

export function drawProgress({ match, data }) {
  const { round, idle_rounds: idle, players } = match.state;
  const taken = players.reduce((sum, { sailboats }) => sum + sailboats, 0);
  const all = data.kinds.find(({ kind }) => kind === "sailboat").copies;
  const boats = Array.from({ length: all }, (_, index) =>
    html("span", { class: index < taken ? "vigo-found" : "vigo-unfound" }, icon(face("sailboat"))),
  );
  const nearIdleLimit = match.status === "playing" && idle > data.most_idle_rounds / 2;
  return [
    html("strong", {}, round === 0 ? "Set-up" : `Round ${round}`),
    html(
      "span",
      { class: "vigo-boats", role: "img", "aria-label": `Sailboats taken: ${taken} of ${all}` },
      boats,
    ),
    nearIdleLimit &&
      html("span", { class: "vigo-becalmed" }, `Idle round ${idle} of ${data.most_idle_rounds}`),
  ];
}

export function drawHands(view) {
  const { match, names, live } = view;
  const cards = match.state.players.map((player, seat) => {
    const tiles = sorted(player.held, view.data).map((tile) => {
      const theft = live.find(({ move }) => move.type === "pirate" && move.tile === tile.id);
      return heldTile(tile, theft && moveControl(theft, view));
    });
    return html(
      "li",
      {
        class: "vigo-card",
        "data-seat": seat,
        "aria-current": seat === match.turn ? "true" : null,
      },
      html(
        "div",
        { class: "vigo-card-head" },
        seatMark(seat, { size: 20 }),
        html("bdi", {}, names[seat]),
        winnings(player),
      ),
      html("div", { class: "vigo-hand" }, tiles),
    );
  });
  return rove(
    html("ul", { class: "vigo-hands", "aria-label": "Hands", "data-seats": cards.length }, cards),
  );
}

/** Sorts tiles by kind, as tiles of one kind score together. */
export function sorted(tiles, { kinds }) {
  const order = (tile) => kinds.findIndex(({ kind }) => kind === tile.kind);
  return tiles.toSorted((a, b) => order(a) - order(b));
}

export function moveControl({ move, label }, { play }) {
  return { label, move, onActivate: () => play(move) };
}

/** A tile off the board. With a `control`, as the kit's `target` takes it, it is a button. */
export function heldTile({ id, kind }, control) {
  const attributes = { class: "vigo-held", "data-tile": id, title: nameTile(kind) };
  if (!control) return html("span", attributes, icon(face(kind), nameTile(kind)));
  return target(html("button", attributes, icon(face(kind))), control);
}

function winnings({ sailboats, chests }) {
  const tally = (name, art, label, text) =>
    html("span", { class: `vigo-tally ${name}`, title: label }, icon(art, label), text);
  const points = chests.reduce((sum, each) => sum + each, 0);
  return [
    sailboats > 0 && tally("vigo-sailboats", face("sailboat"), "Sailboats", sailboats),
    chests.length > 0 && tally("vigo-chests", chest(), `Chests: ${chests.join(" + ")}`, points),
  ];
}

export function scoringKey({ points, chest_sizes: sizes }) {
  const { own, other, brown, lock_with_key: lock } = points.in_chest;
  const row = (kinds, text, worth) =>
    html(
      "li",
      {},
      html(
        "span",
        { class: "vigo-samples" },
        kinds.map((kind) => icon(face(kind))),
      ),
      html("span", {}, text),
      html("b", {}, worth),
    );
  return html(
    "details",
    { class: "vigo-key" },
    html("summary", {}, "What scores"),
    html("p", {}, `A chest has ${sizes.slice(0, -1).join(", ")} or ${sizes.at(-1)} pieces.`),
    html(
      "ul",
      {},
      row(["red_piece", "blue_piece"], "Your colour, or another", `${own} / ${other}`),
      row(["empty", "coin"], "Brown piece", brown),
      row(["green_lock", "green_key"], "Key with its lock", `+${lock}`),
      row(["crown", "crown"], "Like treasures multiply", "×2, ×3…"),
      row(
        ["sailboat"],
        "Sailboat, or the last one",
        `${points.sailboat} / ${points.sailboat + points.last_sailboat_bonus}`,
      ),
      row(["pirate"], "Pirate held at the end", `−${-points.still_held.pirate}`),
    ),
  );
}
