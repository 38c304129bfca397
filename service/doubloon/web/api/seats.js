// The seats that this browser holds. Their tokens stay in its storage, and travel only in headers
// and bodies.

import { randomHex } from "../lib/bytes.js";
import { recall, remember } from "../lib/storage.js";
import { insist, request, retried } from "./request.js";
import { forgetMoves, nonceFor, noteMove } from "./sent-moves.js";

const MATCHES_REMEMBERED = 20;
// About 10 seconds, after which a server that is full or down must get to say so.
const MAX_CREATE_ATTEMPTS = 8;

/** The last request for a match, until it succeeds. The server may have made that match. */
let unconfirmed = null;

/** By seat. */
export function tokensFor(id) {
  return recall(`seats:${id}`) ?? {};
}

export function heldSeats(id) {
  return Object.keys(tokensFor(id)).map(Number);
}

/** The ids of the matches that were made or joined here, newest first. */
export function ownMatches() {
  return recall("matches") ?? [];
}

export function forgetMatch(id) {
  remember("matches", ownMatches().filter((other) => other !== id));
}

/** Creates or forks a match. Under one key, a retry or a second click gives the same match. */
export async function openMatch(path, terms, accessKey = recall("access-key")) {
  const asked = JSON.stringify([path, terms]);
  if (unconfirmed?.asked !== asked) unconfirmed = { asked, key: randomHex(24) };
  const options = { body: terms, accessKey, idempotencyKey: unconfirmed.key };
  let attempts = 0;
  // `request` has already waited out a short rate limit.
  const mayRetry = (error) => error.status !== 429 && ++attempts < MAX_CREATE_ATTEMPTS;
  const match = await retried(() => request(path, options), null, mayRetry);
  unconfirmed = null;
  remember("access-key", accessKey);
  hold(match.id, Object.fromEntries([...match.tokens.entries()].filter(([, token]) => token)));
  return match;
}

export async function join(id, name, signal) {
  // Stored before it is sent, so that even a reload cannot lose the seat or take a second.
  const token = recall(`joining:${id}`) ?? randomHex(24);
  remember(`joining:${id}`, token);
  const body = { name: name || null, token };
  const { seat } = await insist(`/matches/${id}/join`, { body, signal });
  hold(id, { [seat]: token });
  remember(`joining:${id}`, null);
}

/** With its `seq`, a move counts once however often it is sent. */
export async function sendMove(match, move, signal) {
  // A nonce keeps the server from choosing the dice, but would keep a seed from repeating them.
  const body = { move, seq: match.seq, nonce: match.seeded ? null : nonceFor(match) };
  const reply = await act(match.id, match.turn, "moves", body, signal);
  noteMove(match.id, body, reply.entries[0]);
  return reply;
}

export function resign(id, seat, signal) {
  return act(id, seat, "resign", {}, signal);
}

function act(id, seat, action, body, signal) {
  const token = tokensFor(id)[seat];
  return insist(`/matches/${id}/${action}`, { query: { text: 1 }, body, token, signal });
}

function hold(id, tokens) {
  remember(`seats:${id}`, { ...tokensFor(id), ...tokens });
  const matches = [...new Set([id, ...ownMatches()])];
  matches.splice(MATCHES_REMEMBERED).forEach(forgetMoves);
  remember("matches", matches);
}
