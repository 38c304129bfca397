// What this browser sent in a match and was answered, for the audit to hold the log to.

import { fingerprint } from "../audit/entries.js";
import { randomHex } from "../lib/bytes.js";
import { recall, remember } from "../lib/storage.js";

/** By seq, the fingerprint of each entry that a move from this browser made. */
export function sentMoves(id) {
  return recall(`sent:${id}`) ?? {};
}

/** The hash of this browser's last move in a match, which an honest log must contain. */
export function keptHash(id) {
  return recall(`hash:${id}`);
}

/** The same after a reload or in another tab, as a repeated move is answered with its entry. */
export function nonceFor({ id, seq }) {
  const last = recall(`nonce:${id}`);
  const nonce = last?.seq === seq ? last.nonce : randomHex(12);
  remember(`nonce:${id}`, { seq, nonce });
  return nonce;
}

/** Takes the move and the nonce from the request, as the reply could show others. */
export function noteMove(id, { move, seq, nonce }, entry) {
  const sent = fingerprint({ command: move, nonce: nonce ?? entry.nonce, hash: entry.hash });
  remember(`sent:${id}`, { [seq + 1]: sent, ...sentMoves(id) });
  remember(`hash:${id}`, entry.hash);
}

/** Keeps only the last hash, so that storage does not fill up and lose seat tokens. */
export function forgetMoves(id) {
  remember(`sent:${id}`, null);
  remember(`nonce:${id}`, null);
}
