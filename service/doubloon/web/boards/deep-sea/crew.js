// A card for each diver: where they are, what they carry and what they have banked.

import { html } from "../../lib/dom.js";
import { pluralize } from "../../lib/format.js";
import { seatMark } from "../kit.js";
import { chip, icon, item, nameItem } from "./chips.js";

export function drawCrew({ match, names }) {
  return match.state.divers.map((diver, seat) => {
    const carried = diver.carrying.map((levels) => icon(item(levels), nameItem(levels)));
    const banked = diver.banked.map(({ level, value }) =>
      icon(chip(level, value), `a level-${level} chip worth ${value}`),
    );
    return html(
      "li",
      {
        class: `deep-card seat-${seat}`,
        "data-seat": seat,
        "aria-current": seat === match.turn ? "true" : null,
      },
      html(
        "div",
        { class: "deep-card-head" },
        seatMark(seat, { size: 20 }),
        html("bdi", {}, names[seat]),
      ),
      shelf("deep-carried", "Carrying", carried),
      shelf("deep-banked", "Banked", banked),
    );
  });
}

function shelf(name, title, icons) {
  return html(
    "div",
    { class: `deep-shelf ${name}` },
    html("span", { class: "deep-shelf-title" }, title),
    icons.length > 0 ? icons : html("span", { class: "deep-nothing" }, "nothing"),
  );
}

/** A diver's situation in a few words. */
export function whereabouts({ status, state }, seat) {
  const { position, direction, aboard, carrying, banked } = state.divers[seat];
  if (status === "finished") return `${pluralize(banked.length, "chip")} banked`;
  if (position === 0) return aboard ? "Back aboard" : "In the submarine";
  if (status === "scoring") return "Stranded";
  return `Heading ${direction}${carrying.length > 0 ? `, carrying ${carrying.length}` : ""}`;
}
