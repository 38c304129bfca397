// Star of Africa's board: the map, and the panel beside it.

import { fill, html, svg } from "../../lib/dom.js";
import { rove } from "../kit.js";
import { createCamera } from "./camera.js";
import { chart, placeSigns } from "./chart.js";
import { comfortableScale, destinationsOf, flightPath, ring } from "./destinations.js";
import { HEIGHT, WIDTH } from "./geometry.js";
import { emphasise, labelCorners } from "./labels.js";
import { isPlace, layOut } from "./layout.js";
import { vignette } from "./ornaments.js";
import * as panel from "./panel.js";
import { faceDownTokens, findOf, flip, latestFind, revealed, tokensLeft } from "./tokens.js";
import { journeyOf, pins, trail, travel } from "./travellers.js";
import { prompt, situation } from "./words.js";

export { cover } from "./cover.js";

let layout;

export function seatFacts({ state }, seat, { data }) {
  layout ??= layOut(data);
  return { score: state.players[seat].money, detail: situation(layout, state.players[seat]) };
}

export function createBoard(root, { game: { data }, play }) {
  layout ??= layOut(data);
  const layers = {
    trails: svg("g", { "aria-hidden": "true" }),
    pieces: svg("g", { "aria-hidden": "true" }),
    rings: svg("g"),
  };
  const map = svg(
    "svg",
    { class: "soa-art soa-map", viewBox: `0 0 ${WIDTH} ${HEIGHT}` },
    chart(layout, data, layers.trails),
    layers.pieces,
    layers.rings,
  );
  const parts = {
    dice: html("div", { class: "soa-dice" }),
    prompt: html("p", { class: "soa-prompt" }),
    actions: html("div", { class: "soa-actions" }),
    tokens: html("div", { class: "soa-tokens" }),
  };
  const camera = createCamera(map, (scale) => {
    map.style.setProperty("--soa-scale", scale);
    for (const { fit } of rings) fit(scale);
  });
  const controls = html(
    "div",
    { class: "soa-controls" },
    html("div", { class: "soa-tray" }, parts.prompt, parts.dice),
    parts.actions,
    vignette(),
  );
  const side = html("div", { class: "soa-side" }, controls, parts.tokens);
  const onkeydown = ({ key }) => key === "Escape" && isFlying && setFlying(false);
  const table = html("div", { class: "soa-table" }, camera.element, side);
  fill(root, html("div", { class: "soa", onkeydown }, table));

  let shown = null;
  let recent = null;
  let rings = [];
  let isFlying = false;

  const choicesOf = (...types) => shown.choices.filter(({ move }) => types.includes(move.type));
  const spotOf = (seat) => layout.spots.get(shown.match.state.players[seat]?.spot);

  function show(position) {
    const { match, entry, duration, choices } = position;
    const isNew = entry !== null || match.hash !== shown?.match.hash;
    if (isNew) recent = recentActivity(position);
    if (isNew || choices.length === 0) isFlying = false;
    shown = position;
    const pieces = drawPosition();
    const destinations = drawChoices();
    const ms = entry ? duration : 0;
    return Promise.all([
      (isNew || choices.length > 0) && follow(destinations),
      recent.journey && travel(pieces.pins.get(recent.journey.seat), recent.journey, ms),
      recent.find && flip(pieces.find, ms),
      panel.tumble(parts.dice, ms * 0.6),
    ]);
  }

  function drawPosition() {
    const { match } = shown;
    const find = recent.find && revealed(layout, recent.find);
    const pieces = { pins: pins(layout, match), find };
    fill(
      layers.pieces,
      faceDownTokens(layout, match.state),
      placeSigns(layout, match.state, data),
      [...pieces.pins.values()],
      pieces.find,
    );
    fill(parts.dice, panel.dice(recent.rolls));
    const latest = recent.lastFind && latestFind(layout, recent.lastFind, shown.names);
    fill(parts.tokens, latest, tokensLeft(match.state, data));
    return pieces;
  }

  function drawChoices() {
    const flights = isFlying ? choicesOf("fly") : [];
    const destinations = destinationsOf(layout, [...choicesOf("start", "go"), ...flights]);
    rings = destinations.map((destination) => ring(destination, play));
    emphasise(map, destinations.map(({ spot }) => spot));
    rove(fill(layers.rings, rings.map(({ element }) => element)));
    fill(
      layers.trails,
      recent.journey && trail(recent.journey),
      flights.map((flight) => flightPath(layout, spotOf(shown.match.turn).id, flight)),
    );
    fill(parts.actions, isFlying ? panel.cancelButton(() => setFlying(false)) : buttons());
    const flying = `Fly for ${data.prices.air}: choose a ring`;
    fill(parts.prompt, isFlying ? flying : prompt(shown));
    return destinations;
  }

  function buttons() {
    const of = (...types) =>
      choicesOf(...types).map((choice) => panel.moveButton(choice, shown.names, play));
    return [
      of("travel"),
      choicesOf("fly").length > 0 && panel.flyButton(data.prices.air, () => setFlying(true)),
      of("rob", "buy_token", "try_token", "work", "end_turn"),
    ];
  }

  function setFlying(flying) {
    isFlying = flying;
    follow(drawChoices());
    const next = flying ? rings[0].element : parts.actions.querySelector("[data-step]");
    next.focus({ preventScroll: true });
  }

  /** Points the camera at the seat that this screen may move, or else at the last to act. */
  function follow(destinations) {
    const { match, choices } = shown;
    const isChoosing = choices.length > 0;
    const seat = isChoosing ? match.turn : recent.seat;
    const spots = [spotOf(seat), ...destinations.map(({ spot }) => spot)].filter(Boolean);
    const way = (!isChoosing && recent.journey?.line) || [];
    const names = spots.filter(isPlace).flatMap(labelCorners);
    const points = [...spots.map(({ at }) => at), ...way];
    const scale = comfortableScale(destinations);
    return camera.aim({ points, names, scale }, recent.duration * 0.6);
  }

  return { show };
}

/** Returns what to show of the latest entries: the dice, the journey and the turned token. */
function recentActivity({ match, past, entry, duration }) {
  const last = past.at(-1) ?? { seat: null, events: [] };
  const rolls = panel.rollsOf(last);
  return {
    seat: last.seat ?? match.turn ?? match.state.winner,
    duration: entry ? duration : 0,
    rolls: rolls.length > 0 ? rolls : panel.pendingRolls(match.state),
    journey: journeyOf(layout, last),
    find: findOf(last),
    lastFind: past.map(findOf).findLast(Boolean),
  };
}
