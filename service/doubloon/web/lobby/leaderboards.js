import { requestWithRetry } from "../api/request.js";
import { fill, html } from "../lib/dom.js";
import { ROOT } from "../lib/root.js";
import { card, select } from "../ui/controls.js";
import { isolated } from "../ui/names.js";

const MAX_ROWS = 10;
const COLUMNS = ["Rank", "Player", "Rating", "Won"];

export function leaderboards(games, signal) {
  const choices = games.map(({ id, name }) => [id, name]);
  const game = select(choices, null, { "aria-label": "Leaderboard's game", onchange: load });
  const body = html("div");

  async function load() {
    const id = game.value;
    const query = { limit: MAX_ROWS };
    const { players } = await requestWithRetry(`/games/${id}/leaderboard`, { query, signal });
    if (id === game.value) fill(body, players.length ? table(players) : nobody());
  }

  return { element: card("Leaderboards", game, body), load };
}

function table(players) {
  const rows = players.map(({ name, rating, provisional, wins, matches }, index) => {
    const points = provisional ? `${rating} (provisional)` : rating;
    const cells = [index + 1, isolated(name), points, `${wins}/${matches}`];
    return html("tr", {}, cells.map((cell) => html("td", {}, cell)));
  });
  const head = html("tr", {}, COLUMNS.map((title) => html("th", { scope: "col" }, title)));
  return html("table", { class: "leaders" }, html("thead", {}, head), html("tbody", {}, rows));
}

function nobody() {
  return html(
    "p",
    { class: "muted" },
    "Nobody is rated in this game yet. Players and their bots earn ratings in the ",
    html("a", { href: `${ROOT}docs/#/queue` }, "API's queue"),
    ".",
  );
}
