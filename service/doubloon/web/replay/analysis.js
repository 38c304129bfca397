// The server's review of a finished match: winning chances, luck and costly moves.

import { insist } from "../api/request.js";
import { seatMark } from "../boards/kit.js";
import { fill, html } from "../lib/dom.js";
import { pause } from "../lib/waiting.js";
import { percent } from "../lib/wording.js";
import { button, card, explain } from "../ui/controls.js";
import { named, seatNames } from "../ui/names.js";
import { chanceGraph } from "./graph.js";

const WAIT_SECONDS = 2;
const BETWEEN_WAITS_MS = 200;

function signed(share) {
  const points = Math.round(100 * share);
  return points < 0 ? `−${-points}` : `${points ? "+" : ""}${points}`;
}

/** `player` has `seek(seq)` and `point(seq)`. */
export function analysisPanel(match, player, signal) {
  const progress = html("progress", { max: 1, "aria-label": "Analysis" });
  const body = html("div", { class: "stack" });
  const names = seatNames(match);
  let parts = [];
  let shown = 0;

  async function load() {
    fill(body, html("p", { class: "muted" }, "The AI is going over the match…"), progress);
    for (;;) {
      const query = { wait: WAIT_SECONDS };
      const analysis = await insist(`/matches/${match.id}/analysis`, { query, signal });
      if (analysis.status === "ready") return analysis;
      progress.value = analysis.progress;
      await pause(BETWEEN_WAITS_MS, signal);
    }
  }

  function draw(analysis) {
    const graph = chanceGraph(analysis, match.seq, (seq) => player.seek(seq));
    parts = [graph, seatTable(analysis, names)];
    fill(
      body,
      parts.map(({ element }) => element),
      html("p", {}, `Luck made about ${percent(analysis.luck_share)} of the difference.`),
      costlyMoves(analysis, names, player),
      html("small", {}, analysis.note),
    );
    show(shown);
  }

  function show(seq) {
    shown = seq;
    for (const part of parts) part.show(seq);
  }

  load().then(draw, (error) => fill(body, html("p", {}, `No analysis: ${explain(error)}`)));
  const element = card(["Winning chances ", html("span", { class: "tag" }, "estimate")], body);
  element.classList.add("analysis");
  return { element, show };
}

function seatTable({ chances, seats, from_seq: from }, names) {
  const span = from ? `after entry ${from}` : "over the whole match";
  const now = seats.map(() => html("td"));
  const rows = seats.map(({ luck, play }, seat) => {
    const who = html("th", { scope: "row" }, seatMark(seat, { size: 18 }), " ", named(names[seat]));
    const shares = [luck, play].map((share) => html("td", {}, signed(share)));
    return html("tr", {}, who, now[seat], shares);
  });
  const head = ["Seat", "Now", "Luck", "Play"].map((title) => html("th", { scope: "col" }, title));
  const element = html(
    "table",
    {},
    html("caption", {}, `Luck and play: points of winning chance ${span}.`),
    html("thead", {}, html("tr", {}, head)),
    html("tbody", {}, rows),
  );

  function show(seq) {
    const point = chances.findLast((each) => each.seq <= seq) ?? chances[0];
    now.forEach((cell, seat) => fill(cell, percent(point.chances[seat])));
  }

  return { element, show };
}

function costlyMoves({ costly_moves: moves }, names, player) {
  if (!moves.length) return html("p", {}, "The AI found no costly move.");
  const rows = moves.map(({ seq, seat, label, expert_label: better, cost }) => {
    const words = html(
      "span",
      {},
      html("strong", {}, named(names[seat]), `: ${label}`),
      html("small", {}, `Entry ${seq}. Expert: ${better}`),
    );
    const content = [seatMark(seat, { size: 18 }), words, html("b", {}, signed(-cost))];
    // Before the move, where it can be played again.
    return html("li", {}, button(content, () => player.point(seq - 1), { class: "costly-move" }));
  });
  return [html("h3", {}, "Costly moves"), html("ol", { class: "costly-moves" }, rows)];
}
