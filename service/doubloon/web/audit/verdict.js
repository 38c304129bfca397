// Shows an audit's result. The browser checks the chain and the dice, and the server the rules.

import { requestAndRead, request, withRetry } from "../api/request.js";
import { keptHash, sentMoves } from "../api/sent-moves.js";
import { fill, html } from "../lib/dom.js";
import { pluralize, formatList } from "../lib/format.js";
import { describeError } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { SeveralLogsError, TournamentError } from "./boundaries.js";
import { UnreadableError } from "./limits.js";
import { readLog } from "./reader.js";
import { verify } from "./verify.js";

const ICONS = { ok: "check", failed: "close", pending: "question" };
const WORDS = { ok: "passed", failed: "failed", pending: "not settled" };
const MAX_NAMED_ENTRIES = 10;
const UNPROVED =
  "Anybody can make up a log that passes. Only a hash that you kept, or a receipt that " +
  "“doubloon audit” checks, ties it to a server.";

/** Audits a match of this server, against what this browser kept from playing it. */
export function matchVerdict(id, signal) {
  const path = `/matches/${id}`;
  const download = () => requestAndRead(`${path}/log`, { signal }, (reply) => reply.blob());
  const askServer = () => request(`${path}/audit`, { signal });
  const expected = { id, head: keptHash(id), sent: sentMoves(id) };
  return verdict(withRetry(download, signal), expected, askServer).element;
}

/** Returns an `element`, and a promise of the browser's `report`, null for an unreadable file. */
export function fileVerdict(file, head, signal) {
  return verdict(file, { head }, () => request("/audits", { body: file, signal }));
}

function verdict(file, expected, askServer) {
  const element = html("div", { class: "verdict", role: "status" }, "Checking the log…");

  async function judge() {
    const own = await verify(await readLog(await file), expected);
    fill(element, rows(own, { detail: "Asking the server…" }, expected));
    const rules = await askServer().then(rulesOf, (error) => ({ detail: describeError(error) }));
    fill(element, conclusion(own, rules, expected), reseedNote(own), rows(own, rules, expected));
    return own;
  }

  const report = judge().catch((error) => {
    if (!(error instanceof UnreadableError)) throw error;
    fill(element, errorHeading(error), html("p", {}, error.message));
    return null;
  });
  return { element, report };
}

function rulesOf({ checks, fault }) {
  return { outcome: checks.rules, fault: checks.rules === "failed" ? fault : null };
}

function heading(outcome, text) {
  return html("p", { class: `conclusion ${outcome}` }, text);
}

function errorHeading(error) {
  if (error instanceof TournamentError) return heading("pending", "A tournament");
  if (error instanceof SeveralLogsError) return heading("pending", "Several matches");
  return heading("failed", "Unreadable");
}

function conclusion(own, rules, { id, head }) {
  const fault = own.fault ?? rules.fault;
  if (fault) {
    const cause = html("p", {}, `Entry ${fault.seq}: ${fault.detail}`);
    return [heading("failed", "This log is not valid"), cause];
  }
  if (!own.complete) {
    const cause = "The match goes on, or the file was cut short. It proves no result.";
    return [heading("pending", "Sound so far, but incomplete"), html("p", {}, cause)];
  }
  if (rules.outcome !== "ok") return heading("pending", "The chain and the dice are sound");
  return [
    heading("ok", "The log is valid and complete"),
    own.seeded && html("p", {}, "The match had a seed. Whoever knew it could foresee the dice."),
    !id && !head && html("p", {}, UNPROVED),
  ];
}

function reseedNote({ reseeds }) {
  if (!reseeds.length) return null;
  const places = reseeds.slice(0, MAX_NAMED_ENTRIES).map(String);
  if (reseeds.length > places.length) places.push(`${reseeds.length - places.length} more`);
  return html(
    "p",
    {},
    `The server replaced the secret at ${reseeds.length > 1 ? "entries" : "entry"} `,
    `${formatList(places)}. A restore from a backup does that, but a server could also do it `,
    "to pick new dice.",
  );
}

function rows({ checks, entries, draws }, rules, { head }) {
  const yours = head && checks.chain === "ok" ? ", with the hash that you kept" : "";
  const chain = `${pluralize(entries, "entry", "entries")}${yours}`;
  return html(
    "ul",
    {},
    row("Chain", checks.chain, `In your browser: ${chain}`),
    row("Dice", checks.chance, `In your browser: ${pluralize(draws, "draw")}`),
    row("Rules", rules.outcome ?? "pending", rules.detail ?? "On the server"),
  );
}

function row(check, outcome, detail) {
  const words = [html("strong", {}, `${check}: ${WORDS[outcome]}`), html("small", {}, detail)];
  return html("li", { class: outcome }, icon(ICONS[outcome]), html("span", {}, words));
}
