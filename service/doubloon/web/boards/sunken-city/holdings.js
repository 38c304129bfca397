// What lies beside the lake: each seat's treasures, cards and tokens, the supply, and the key.

import { html, svg } from "../../lib/dom.js";
import { pluralize } from "../../lib/format.js";
import { seatMark } from "../kit.js";
import * as art from "./art.js";
import { buoys, water } from "./scenery.js";
import { hint } from "./words.js";

const CLOSING_PILE = 5;

// Each stage has a shape of its own, as well as a colour.
const TREASURE_ART = {
  hidden: (value) => [
    svg("path", { class: "sc-socket", d: art.disc(0, 0, 12.5) }),
    value && art.numeral(value, 14, "currentColor"),
  ],
  carried: art.sack,
  saved: art.coin,
};

export function seatMats({ match, state, names, data }) {
  const stages = Object.keys(TREASURE_ART);
  const mat = (adventurer, seat) => {
    const treasure = (value) => {
      const stage = stages.find((each) => adventurer[each].includes(value));
      return art.icon(TREASURE_ART[stage](value), 29);
    };
    const treasures = stages
      .map((stage) => `${stage}: ${adventurer[stage].join(", ") || "none"}`)
      .join("; ");
    return html(
      "div",
      {
        class: `sc-mat seat-${seat}${match.turn === seat ? " sc-moving" : ""}`,
        role: "group",
        "aria-label": names[seat],
      },
      html(
        "div",
        { class: "sc-heading" },
        seatMark(seat, { size: 20 }),
        html("strong", { class: "sc-name" }, names[seat]),
        adventurer.tokens > 0 && tokens(adventurer.tokens),
        picture(
          "sc-minis",
          `Cards in hand: ${adventurer.hand.join(", ")}`,
          data.cards.map(({ card }) => html("span", {}, adventurer.hand.includes(card) && card)),
        ),
      ),
      picture("sc-treasures", `Treasures ${treasures}`, data.treasures.map(treasure)),
    );
  };
  const meaning = (stage) => html("span", {}, art.icon(TREASURE_ART[stage](), 29), stage);
  return [
    state.adventurers.map(mat),
    html(
      "p",
      { class: "sc-legend" },
      stages.map(meaning),
      html("span", {}, `${data.chest} is the chest`),
    ),
  ];
}

export function supply({ state, data }) {
  const pile = (count, index) => {
    const number = index + 1;
    const use = { [state.discard_pile]: ", takes sunk streets", [state.draw_pile]: ", drawn from" };
    return picture(
      `sc-pile${count === 0 ? " sc-empty" : ""}${number === state.draw_pile ? " sc-draw" : ""}`,
      `Pile ${number}: ${pluralize(count, "street")}${use[number] ?? ""}`,
      html("b", {}, count),
      html("span", {}, `pile ${number}`),
    );
  };
  const house = (number) => html("span", {}, state.supply_houses.includes(number) && number);
  const ending = state.last_round ? "has run out" : "running out ends the game";
  return [
    shelf(
      `Streets: pile ${CLOSING_PILE} ${ending}`,
      html("div", { class: "sc-piles" }, state.piles.map(pile)),
    ),
    shelf(
      "Houses to raise",
      picture(
        "sc-stock",
        `Houses to raise: ${state.supply_houses.join(", ") || "none"}`,
        data.houses.map(house),
      ),
    ),
    shelf("Tokens", tokens(state.supply_tokens)),
  ];
}

export function key(data) {
  const steps = data.ghost_steps_in_territory;
  const entry = (drawing, span, text) => html("li", {}, art.icon(drawing, span), text);
  return html(
    "details",
    { class: "sc-key" },
    html("summary", {}, "Key to the lake"),
    html(
      "ul",
      {},
      entry(water("."), 60, "A light cell takes only a street."),
      entry(water("d"), 60, "A dark cell, with ruins, takes a street or a house."),
      entry(water("C"), 60, "The centre takes only a house, which then holds everybody's chest."),
      entry(art.coin(), 34, "This house still hides a treasure of the player to move."),
      entry(art.sack(2), 34, "Treasures being carried. They are lost if the piece sinks."),
      entry(
        [water("."), svg("g", { class: "seat-0" }, buoys("M-22 15H15V-30"))],
        60,
        `Buoys mark a territory. In yours, the ghost wakes with ${steps} steps and no roll.`,
      ),
      entry(
        art.ghost(),
        62,
        "The ghost sinks each piece that he steps off, and sweeps home those on it.",
      ),
      entry(
        art.street("east"),
        122,
        "Streets come from the first pile that has any, and sink to the next.",
      ),
      entry(
        art.token(),
        34,
        `Whoever is swept home takes a ghost token, worth ${data.token_steps} steps.`,
      ),
    ),
  );
}

function tokens(count) {
  return picture("sc-tokens", pluralize(count, "ghost token"), art.icon(art.token(), 28), count);
}

function shelf(title, content) {
  return html("div", {}, hint(title), content);
}

function picture(classes, label, ...content) {
  return html("div", { class: classes, role: "img", "aria-label": label, title: label }, content);
}
