// What a live match and a replay have in common: the board, whose turn it is, seats and commentary.

import { getGame } from "../api/games.js";
import { Log } from "../api/log.js";
import { insist } from "../api/request.js";
import { heldSeats } from "../api/seats.js";
import { getRenderer } from "../boards/renderers.js";
import { fill, html } from "../lib/dom.js";
import { button } from "../ui/controls.js";
import { showRules } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { seatNames } from "../ui/names.js";
import { commentary } from "./commentary.js";
import { seatRows } from "./seat-list.js";
import { headline, turnLine } from "./status.js";

/** The match as it is now, its game and renderer, and its log, which is yet to be read. */
export async function loadMatch(id, signal) {
  const match = await insist(`/matches/${id}`, { query: { text: 1 }, signal });
  const [game, renderer] = await Promise.all([
    getGame(match.game, signal),
    getRenderer(match.game),
  ]);
  return { match, game, renderer, log: new Log(match, signal) };
}

export class Stage {
  root = html("div", { class: "board" });
  seats = html("ol", { class: "card seat-list", "aria-label": "Seats" });
  #turn = turnLine();
  #loaded;
  #story;
  #board;
  #calls = 0;
  #told = 0;

  /**
   * `bar` goes beside the title, `top` under that, `lead` before the board, `middle` between the
   * seats and the commentary, `tail` after that, and `foot` under the board.
   */
  constructor(main, loaded, { play, bar, top, lead, middle, tail, foot }) {
    const { game, renderer, log } = (this.#loaded = loaded);
    this.#story = commentary(log);
    const title = html("h1", {}, game.name);
    const head = html("div", { class: "match-bar" }, title, this.#turn.element, bar);
    head.append(this.#story.latest);
    const side = html("div", { class: "side" }, this.seats, middle, this.#story.element, tail);
    const before = html("div", { class: "lead" }, lead);
    const above = top && html("div", { class: "top" }, top);
    const below = foot && html("div", { class: "foot" }, foot);
    fill(main, html("div", { class: "match" }, head, above, before, this.root, side, below));
    this.#board = renderer.createBoard(this.root, { game, play });
  }

  /** Settles when the board is at rest. `own` are the seats that this screen is playing. */
  async show(match, { own = [], choices = [], entry = null, duration = 0 }) {
    const { game, renderer, log } = this.#loaded;
    const names = seatNames(match);
    const words = headline(match, names, own);
    const past = log.upTo(match.seq);
    const call = ++this.#calls;
    const tell = () => {
      if (call < this.#told || !this.root.isConnected) return;
      this.#told = call;
      // Before a fork's own first entry, the seats were another match's.
      const held = match.id === log.id ? heldSeats(log.id) : [];
      this.#turn.show(match, words, own);
      fill(this.seats, seatRows({ match, names, held, game, renderer }));
      document.title = `${words} · ${game.name} · Doubloon`;
    };
    this.#story.show(match);
    // While a move is still under way on the board, the turn and the scores wait for it.
    if (!duration) tell();
    try {
      await this.#board.show({ match, names, choices, past, entry, duration });
    } catch (error) {
      // The list of all moves still plays the match.
      reportError(error);
    }
    if (duration) tell();
  }
}

export function rulesButton({ game, match }) {
  return button([icon("book"), "Rules"], () => showRules(game, match.options));
}

export function downloadLink(id) {
  const link = { class: "button", href: `/v1/matches/${id}/log`, download: `${id}.ndjson` };
  return html("a", link, icon("download"), "Download log");
}
