// Under the chart: what to do now, the buttons, the mover's hand and the chest being built.

import { html } from "../../lib/dom.js";
import { rove, seatMark, target } from "../kit.js";
import { heldTile, moveControl, sorted } from "./hands.js";
import { chest } from "./pictures.js";
import { face, icon } from "./tiles.js";

// `tile` is the event that a task plays.
const TASKS = {
  dolphin: { button: "Dolphin", tile: "dolphin", prompt: "Ride the dolphin to any free square." },
  row: {
    button: "Wave",
    instead: "A row instead",
    tile: "wave",
    prompt: "Pick a row for the wave to turn over.",
  },
  column: {
    instead: "A column instead",
    tile: "wave",
    prompt: "Pick a column for the wave to turn over.",
  },
  pirate: { button: "Pirate", tile: "pirate", prompt: "Pick a tile to steal from another hand." },
  add: {
    button: "Start a chest",
    prompt: "Pick the first piece. Once begun, a chest must be built.",
  },
  discard: { button: "Discard", prompt: "Pick a tile to discard." },
};

export function drawTray(view) {
  return [
    html("p", { class: "vigo-prompt" }, prompt(view)),
    view.match.turn !== null && drawHand(view),
    html("div", { class: "vigo-buttons" }, buttons(view)),
  ];
}

function prompt({ match: { status, state, turn }, names, data, task, live, steps }) {
  if (status === "waiting") return "The fleet is still gathering.";
  if (status === "scoring") return "Play has stopped. The tiles still held are being counted.";
  if (status !== "playing") return "The voyage is over.";
  if (task) return TASKS[task].prompt;
  if (live.length + steps.length === 0) return `${names[turn]} is ${activity(state)}.`;
  if (state.phase === "place") return "Put your ship on any square, and take its tile.";
  if (state.phase === "sail")
    return steps.length > 0
      ? "Sail to a marked square, or play an event first."
      : "Sail to a marked square.";
  if (state.chest.length > 0) return chestPrompt(live.map(({ move }) => move.type));
  if (steps.includes("discard")) return `You may keep only ${data.most_held} tiles.`;
  return steps.some((step) => TASKS[step].tile)
    ? "You may play the event that you have just taken."
    : "Build a chest now, or save your pieces.";
}

function activity({ phase, chest: pieces }) {
  if (pieces.length > 0) return "building a chest";
  return { place: "placing a ship", sail: "setting sail", build: "looking over the haul" }[phase];
}

function chestPrompt(types) {
  if (!types.includes("add")) return "The chest is ready.";
  return types.includes("build")
    ? "Build it now, or add more pieces."
    : "Add another piece to the chest.";
}

function drawHand(view) {
  const { state, turn } = view.match;
  const loose = state.players[turn].held.filter(
    (tile) => !state.chest.some(({ id }) => id === tile.id),
  );
  const tiles = sorted(loose, view.data).map((tile) => heldTile(tile, controlFor(tile, view)));
  return html(
    "div",
    { class: "vigo-bench" },
    rove(
      html(
        "div",
        { class: "vigo-rack", role: "group", "aria-label": `${view.names[turn]}: hand` },
        seatMark(turn),
        tiles.length > 0 ? tiles : html("span", { class: "vigo-nothing" }, "No tiles in hand"),
      ),
    ),
    (state.chest.length > 0 || view.task === "add") &&
      openChest(state.chest, view.data.chest_sizes),
  );
}

function controlFor(tile, view) {
  const choice = view.live.find(({ move }) => move.tile === tile.id);
  if (choice) return moveControl(choice, view);
  const step = !view.task && view.steps.find((each) => TASKS[each].tile === tile.kind);
  return step && { label: `Play the ${tile.kind}`, step, onActivate: () => view.choose(step) };
}

function openChest(pieces, sizes) {
  const gaps = sizes.find((size) => size >= pieces.length) - pieces.length;
  return html(
    "div",
    { class: "vigo-chest", role: "group", "aria-label": "The chest being built" },
    pieces.map((tile) => heldTile(tile)),
    Array.from({ length: gaps }, () => html("span", { class: "vigo-held vigo-gap" })),
  );
}

function buttons(view) {
  const button = (look, control, ...content) =>
    target(html("button", { class: `button ${look}` }, content), control);
  const steps = view.steps.map((step) => {
    const { tile, instead, button: text } = TASKS[step];
    const art = tile ? face(tile) : step === "add" && chest();
    return button(
      "",
      { step, onActivate: () => view.choose(step) },
      art && icon(art),
      view.task ? instead : text,
    );
  });
  const moves = view.live
    .filter(({ move }) => move.type === "build" || move.type === "end_turn")
    .map((choice) =>
      button(
        "primary",
        moveControl(choice, view),
        choice.move.type === "build" && icon(chest()),
        choice.label,
      ),
    );
  return [
    steps,
    moves,
    view.cancellable && button("", { cancel: true, onActivate: view.cancel }, "Cancel"),
  ];
}
