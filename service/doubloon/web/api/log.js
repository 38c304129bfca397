// One match's log as far as this page has read it, and the positions after its entries.

import { sleep } from "../lib/timers.js";
import { requestWithRetry, request, withRetry } from "./request.js";
import { openStream } from "./stream.js";

const MAX_CACHED_POSITIONS = 200;
const HIDDEN_POLL_MS = 3000;
const RECONNECT_MS = 250;
const MATCH_COMMANDS = ["create", "fork", "reseed", "join", "resign", "abort", "score"];

export const isMove = (entry) => !MATCH_COMMANDS.includes(entry.command.type);

export const isOver = (match) => match.status === "finished" || match.status === "aborted";

export const endsMatch = (entry) => /^match_(finished|aborted)$/.test(entry.events.at(-1).type);

/** The server no longer has entries that this page has read, as after a restore from a backup. */
export class RolledBackError extends Error {}

/** Emits "append" when it has new entries, and "connected" whenever its stream opens. */
export class Log extends EventTarget {
  /** Both are indexed by seq, and have holes before the first entry that was read. */
  entries = [];
  texts = [];
  #positions = new Map();
  #signal;

  constructor(match, signal) {
    super();
    this.id = match.id;
    this.path = `/matches/${match.id}`;
    this.#signal = signal;
    this.cachePosition(match);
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
      const page = await requestWithRetry(`${this.path}/events`, { query, signal: this.#signal });
      this.add(page);
      next = page.next;
    }
  }

  /** Adds a reply's `entries`. Those that do not follow the head are left to the stream. */
  add({ entries, texts }) {
    const before = this.head;
    entries.forEach((entry, index) => {
      if (this.head >= 0 && entry.prev !== this.entries[this.head].hash) return;
      this.entries[entry.seq] = entry;
      this.texts[entry.seq] = texts[index];
    });
    if (this.head > before) this.dispatchEvent(new Event("append"));
  }

  /** Adds entries as they happen, until the last. May throw a RolledBackError. */
  async follow() {
    while (!this.complete) {
      // A browser gives all its tabs six connections to a server, so a hidden tab polls instead.
      const stale = untilNext(this.#signal, [document, "visibilitychange"], [window, "offline"]);
      if (document.hidden) await this.read(this.head);
      else await this.#listen(stale.signal);
      await sleep(document.hidden ? HIDDEN_POLL_MS : RECONNECT_MS, stale.signal);
      stale.abort();
      this.#signal.throwIfAborted();
    }
  }

  async #listen(stale) {
    const open = async () => {
      await this.#checkHead(stale);
      return openStream(`${this.path}/events`, { after: this.head, text: 1 }, stale);
    };
    const batches = await withRetry(open, stale).catch((error) => {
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
    return this.cachePosition(await requestWithRetry(this.path, { query, signal: this.#signal }));
  }

  cachePosition(match) {
    this.#positions.set(match.seq, match);
    const [oldest] = this.#positions.keys();
    if (this.#positions.size > MAX_CACHED_POSITIONS) this.#positions.delete(oldest);
    return match;
  }
}

/** Returns a controller that aborts with `signal`, or when any of `events` fires. */
function untilNext(signal, ...events) {
  const controller = new AbortController();
  for (const [source, type] of [[signal, "abort"], ...events]) {
    source.addEventListener(type, () => controller.abort(), { signal: controller.signal });
  }
  return controller;
}
