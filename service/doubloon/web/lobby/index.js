import { getGames } from "../api/games.js";
import { getRenderer } from "../boards/renderers.js";
import { fill, html } from "../lib/dom.js";
import { showNewTable } from "../tables/dialogs.js";
import { startFromButton, defaultSeats } from "../tables/start.js";
import { button, field } from "../ui/controls.js";
import { showRules } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { nameInput, ownName, rememberName } from "../ui/names.js";
import { leaderboards } from "./leaderboards.js";
import { matchLists } from "./match-lists.js";
import { seascape } from "./seascape.js";

export async function showLobby(main, { signal }) {
  const games = await getGames(signal);
  const lists = matchLists(games, signal);
  const leaders = leaderboards(games, signal);
  // Waits for everything, as a list that arrived late would shift the games under the pointer.
  const [cards] = await Promise.all([Promise.all(games.map(gameCard)), lists.refresh()]);
  signal.throwIfAborted();
  fill(
    main,
    hero(),
    html(
      "div",
      { class: "lobby" },
      lists.own,
      html("div", { class: "games" }, cards),
      html("div", { class: "lists" }, lists.live, lists.recent, leaders.element),
    ),
  );
  await Promise.all([leaders.load(), lists.keepFresh()]);
}

function hero() {
  const name = nameInput(ownName(), { oninput: () => rememberName(name.value) });
  const words = html(
    "div",
    {},
    html("h1", {}, "Treasure hunts with honest dice"),
    html("p", {}, "Play against the AI or your friends. Then replay any match, and prove it fair."),
  );
  const content = html("div", { class: "hero-content" }, words, field("Your name", name));
  return html("div", { class: "hero" }, seascape(), content);
}

async function gameCard(game) {
  const picture = (await getRenderer(game.id)).cover();
  const { min_seats: min, max_seats: max } = game;
  const play = () => startFromButton({ game: game.id, seats: defaultSeats(game) });
  const title = `game-${game.id}`;
  const about = { "aria-describedby": title };
  return html(
    "article",
    { class: "game", "aria-labelledby": title },
    html("div", { class: "cover", "aria-hidden": "true" }, picture),
    html("h2", { id: title }, game.name),
    html("p", { class: "eyebrow" }, `${min === max ? min : `${min} to ${max}`} players`),
    html("p", { class: "summary" }, game.summary),
    html(
      "div",
      { class: "game-actions" },
      button("Play against the AI", play, { ...about, class: "button primary" }),
      button("Set up a table", () => showNewTable(game), about),
      button([icon("book"), "Rules"], () => showRules(game), about),
    ),
  );
}
