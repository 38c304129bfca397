// The board's own short phrases. Moves keep the server's labels.

import { pluralize } from "../../lib/format.js";

export const TOKEN_NAMES = {
  diamond: "Star of Africa",
  ruby: "Ruby",
  emerald: "Emerald",
  topaz: "Topaz",
  robber: "Robber",
  visa: "Visa",
  blank: "Blank",
};

const HOLDINGS = { diamond: "Star of Africa", visa: "Visa", ticket: "Boat ticket" };

/** Where a traveller is, and what they have besides money. */
export function situation(layout, player) {
  const held = Object.keys(HOLDINGS).filter((holding) => player[holding]);
  return [whereabouts(layout, player), ...held.map((holding) => HOLDINGS[holding])].join(" · ");
}

function whereabouts({ spots }, player) {
  const spot = spots.get(player.spot);
  if (!spot) return "No home yet";
  if (player.trapped) return `Held by ${spot.hazard}`;
  if (player.misses_turn) return "Misses a turn";
  const where = spot.name ?? spot.ends.map(({ name }) => name).join(" – ");
  return player.voyage === "slow" ? `Slow boat, ${where}` : where;
}

/** What the match is waiting for. */
export function prompt({ match, names, choices }) {
  const isMine = choices.length > 0;
  const { state, status, turn } = match;
  if (status === "waiting") return "The travellers are gathering";
  if (state.winner !== null) return `${names[state.winner]} is home`;
  if (turn === null) return "The search is over";
  if (state.phase === "setup") {
    return isMine ? "Choose your home on the map" : `${names[turn]} chooses a home`;
  }
  if (state.phase === "go") {
    const { steps, by } = state.travel;
    const move = `${pluralize(steps, "step")} by ${by}`;
    return isMine ? `${move}: choose a ring` : `${names[turn]} has ${move}`;
  }
  if (state.phase === "arrival") return `${names[turn]} has arrived`;
  return `${names[turn]} to travel`;
}
