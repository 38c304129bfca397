// One match's log as far as this page has read it, and the positions after its entries.

import { pause } from "../lib/waiting.js";
import { insist, request, retried } from "./request.js";
import { openStream } from "./stream.js";

const POSITIONS_KEPT = 200;
const HIDDEN_POLL_MS = 3000;
const RECONNECT_MS = 250;
const MATCH_COMMANDS = ["create", "fork", "reseed", "join", "resign", "abort", "score"];

export const isMove = (entry) => !MATCH_COMMANDS.includes(entry.command.type);

export const isOver = (match) => match.status === "finished" || match.status === "aborted";

export const endsMatch = (entry) => /^match_(finished|aborted)$/.test(entry.events.at(-1).type);

/** The server no longer has entries that this page has read, as after a restore from a backup. */
export class RolledBackError extends Error {}

/** Says "grown" when it has new entries, and "connected" whenever its stream opens. */
export class Log extends EventTarget {
  /** Both by seq, and with gaps before the first entry that was read. */
  entries = [];
  texts = [];
  #positions = new Map();
  #signal;

  constructor(match, signal) {
    super();
    this.id = match.id;
    this.path = `/matches/${match.id}`;
    this.#signal = signal;
    this.keep(match);
  }

  get head() {
    return this.entries.length - 1;
  }

  get complete() {
    return endsMatch(this.entries.at(-1));
  }

  /** The entries up to `seq` that have been read, oldest first. */
  upTo(seq) {
    return this.entries.slice(0, seq + 1).filter(Boolean);
  }

  async read(after) {
    for (let next = after; next !== null; ) {
      const query = { after: next, text: 1 };
      const page = await insist(`${this.path}/events`, { query, signal: this.#signal });
      this.add(page);
      next = page.next;
    }
  }

  /** Takes any reply with `entries`. It drops those that do not follow on: the stream has them. */
  add({ entries, texts }) {
    const before = this.head;
    entries.forEach((entry, index) => {
      if (this.head >= 0 && entry.prev !== this.entries[this.head].hash) return;
      this.entries[entry.seq] = entry;
      this.texts[entry.seq] = texts[index];
    });
    if (this.head > before) this.dispatchEvent(new Event("grown"));
  }

  /** Adds entries as they happen, until the last. May throw a RolledBackError. */
  async follow() {
    while (!this.complete) {
      // A browser gives all its tabs six connections to a server, so a hidden one holds none.
      const stale = untilNext(this.#signal, [document, "visibilitychange"], [window, "offline"]);
      if (document.hidden) await this.read(this.head);
      else await this.#listen(stale.signal);
      await pause(document.hidden ? HIDDEN_POLL_MS : RECONNECT_MS, stale.signal);
      stale.abort();
      this.#signal.throwIfAborted();
    }
  }

  async #listen(stale) {
    const open = async () => {
      await this.#checkHead(stale);
      return openStream(`${this.path}/events`, { after: this.head, text: 1 }, stale);
    };
    const batches = await retried(open, stale).catch((error) => {
      if (!stale.aborted) throw error;
      return [];
    });
    this.dispatchEvent(new Event("connected"));
    let text;
    for await (const events of batches) {
      const page = { entries: [], texts: [] };
      for (const { event, data } of events) {
        if (event === "text") {
          text = data;
        } else {
          page.entries.push(JSON.parse(data));
          page.texts.push(text);
        }
      }
      this.add(page);
    }
  }

  async #checkHead(signal) {
    const { seq, hash } = this.entries.at(-1);
    const query = { after: seq - 1, limit: 1 };
    const { entries } = await request(`${this.path}/events`, { query, signal });
    if (entries[0]?.hash !== hash) throw new RolledBackError();
  }

  /** The match after an entry, with its moves' `labels`. */
  async position(seq) {
    return this.#positions.get(seq) ?? this.fetchPosition(seq);
  }

  async fetchPosition(seq) {
    const query = { at: seq, text: 1 };
    return this.keep(await insist(this.path, { query, signal: this.#signal }));
  }

  keep(match) {
    this.#positions.set(match.seq, match);
    const [oldest] = this.#positions.keys();
    if (this.#positions.size > POSITIONS_KEPT) this.#positions.delete(oldest);
    return match;
  }
}

/** A controller that aborts with `signal`, or at the first of some events. */
function untilNext(signal, ...events) {
  const controller = new AbortController();
  for (const [source, type] of [[signal, "abort"], ...events]) {
    source.addEventListener(type, () => controller.abort(), { signal: controller.signal });
  }
  return controller;
}
