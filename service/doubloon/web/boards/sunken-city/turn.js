// The turn's panel: it says what each phase asks for, and has the moves with no place on the lake.

import { html } from "../../lib/dom.js";
import { seatMark, target } from "../kit.js";
import { actions } from "./actions.js";
import * as art from "./art.js";
import { moveButton } from "./buttons.js";
import { cover } from "./cover.js";
import { hint, spoken, title, worth } from "./words.js";

const GOAL = "Raise streets and houses, find treasures in the houses and carry them home.";

/**
 * `view` has the position (`match`, `state`, `names`, `data`), the `choices`, and `play`. Its
 * `local` is the turn's state on this screen alone, which `change` updates.
 */
export function turnPanel(view) {
  const { match, state, local } = view;
  if (match.status === "waiting") return introduction();
  if (match.turn === null) return finalCount(view);
  const body = { card: hand, place: placing, act: local.pickingHouse ? housePicker : actions }[
    state.phase
  ];
  return [heading(view), body(view)];
}

function heading({ state, names }) {
  const stages = ["Play a card", "Act, in any order", "End"];
  const current = state.phase === "card" ? 0 : 1;
  return [
    html(
      "div",
      { class: "sc-heading" },
      seatMark(state.turn),
      html("strong", { class: "sc-name" }, names[state.turn]),
      state.card && html("span", { class: "sc-played" }, `Card ${state.card}`),
      html(
        "span",
        { class: state.last_round ? "sc-last-round" : "sc-round" },
        state.last_round ? "Last round" : `Round ${state.round}`,
      ),
    ),
    html(
      "ol",
      { class: "sc-stages" },
      stages.map((stage, index) =>
        html("li", { "aria-current": index === current && "step" }, stage),
      ),
    ),
  ];
}

function introduction() {
  return [
    cover(),
    title("The city lies under the lake"),
    html("p", {}, GOAL, " Whoever saves the most wins."),
    html(
      "p",
      {},
      "Each turn, a card says how many streets and houses you raise, and how far you walk.",
    ),
    html(
      "p",
      {},
      "You may also move the ghost. ",
      "What he steps off sinks, and anybody on it is swept home empty-handed.",
    ),
  ];
}

function finalCount({ match, state, names }) {
  const row = ({ saved }, seat) =>
    html(
      "tr",
      {},
      html(
        "th",
        { scope: "row" },
        html("span", {}, seatMark(seat), html("span", { class: "sc-name" }, names[seat])),
      ),
      html("td", {}, saved.length),
      html("td", {}, worth(saved)),
    );
  return [
    title(match.status === "aborted" ? "Play was called off" : "Treasures brought home"),
    html(
      "table",
      { class: "sc-count" },
      html(
        "thead",
        {},
        html(
          "tr",
          {},
          ["Adventurer", "Saved", "Worth"].map((name) => html("th", { scope: "col" }, name)),
        ),
      ),
      html("tbody", {}, state.adventurers.map(row)),
    ),
    hint("Only saved treasures count. Their worth breaks a tie."),
  ];
}

function hand(view) {
  const { data, state } = view;
  const held = state.adventurers[state.turn].hand;
  const card = ({ card: number, raises, steps }) =>
    moveButton(
      view,
      { type: "card", card: number },
      held.includes(number) ? "sc-card" : "sc-card sc-spent",
      html("b", { class: "sc-card-number" }, spoken("Card "), number),
      held.includes(number)
        ? [
            html("span", {}, art.icon(art.rising(), 28), "Raise ", html("b", {}, raises)),
            html("span", {}, art.icon(art.footprints(), 28), "Walk ", html("b", {}, steps)),
          ]
        : html("span", {}, "Played"),
    );
  return [
    html("p", {}, GOAL),
    html("div", { class: "sc-hand" }, data.cards.map(card)),
    hint("Pieces must be raised; steps may be left. All six cards come back after the last."),
  ];
}

function placing({ state, local }) {
  const { placing_house: number, placing_street: dir } = state;
  const [piece, picture, rule, use] = dir
    ? [
        "a street",
        art.icon(art.street(dir), 124),
        "A street covers two cells, and takes one step to cross.",
        "A road starts at the village's jetty, and goes on over pieces that share a side.",
      ]
    : [
        `house ${number}`,
        art.icon(art.house(number), 72),
        "A house needs a dark cell or the centre, with no house next to it.",
        `Everybody's treasure ${number} is found in it. On the centre, it holds the chests too.`,
      ];
  return html(
    "div",
    { class: "sc-placing" },
    title(local.playing ? `Pick a gold mark for ${piece}` : `Placing ${piece}`),
    picture,
    html("p", {}, rule),
    hint(use),
  );
}

function housePicker(view) {
  const { state, choices, change } = view;
  const { hidden } = state.adventurers[state.turn];
  const coin = () => [art.icon(art.coin(), 28), spoken(", with your treasure")];
  const house = ({ move }) =>
    moveButton(
      view,
      move,
      "button sc-house",
      art.icon(art.house(move.number), 66),
      html("span", {}, spoken("House "), move.number, hidden.includes(move.number) && coin()),
    );
  const back = target(html("button", { class: "button" }, "Back"), {
    cancel: true,
    onActivate: () => change({ pickingHouse: false }, '[data-step="house"]'),
  });
  return [
    title("Which house?"),
    hint("A coin marks those in which your treasure is still hidden. Higher numbers break ties."),
    html(
      "div",
      { class: "sc-houses" },
      choices.filter(({ move }) => move.type === "house").map(house),
    ),
    back,
  ];
}
