// The replay view: shows any position of a match, and steps or plays through its log.

import { isOver } from "../api/log.js";
import { matchVerdict } from "../audit/verdict.js";
import { html } from "../lib/dom.js";
import { AsyncEvent, sleep } from "../lib/timers.js";
import { paceField, timing } from "../match/pace.js";
import { downloadLink, loadMatch, rulesButton, Stage } from "../match/stage.js";
import { showFork } from "../tables/dialogs.js";
import { button, card, copyButton, linkButton } from "../ui/controls.js";
import { absolute, matchLink, positionLink } from "../ui/links.js";
import { analysisCards } from "./analysis.js";
import { playbackControls } from "./playback-controls.js";

// Safari refuses more than a few changes of address a second.
const ADDRESS_DELAY_MS = 350;

export async function showReplay(main, { id, at, signal }) {
  const loaded = await loadMatch(id, signal);
  await loaded.log.read(-1);
  await new Replay(main, loaded, signal).run(Number(at));
}

class Replay {
  /** The entry to show, which the screen may not have reached. */
  wanted;
  #playing = false;
  #position = null;
  #main;
  #log;
  #signal;
  #stage;
  #controls;
  #analysis;
  #fork;
  #addressTimer;
  #seekRequested = new AsyncEvent();
  #interruption = new AbortController();

  constructor(main, loaded, signal) {
    const { game, match, log } = loaded;
    this.#main = main;
    this.#log = log;
    this.#signal = signal;
    this.#controls = playbackControls(log.head, this, signal);
    this.#analysis = match.result && analysisCards(match, this, signal);
    this.#fork = button("Play on from here", () => {
      this.seek(this.#position.seq);
      showFork(game, match, this.#position);
    });
    this.#fork.classList.add("primary");
    const live = linkButton("Back to the match", matchLink(log.id), "primary");
    const share = copyButton("Copy link", () => absolute(positionLink(log.id, this.wanted)));
    const ways = [match.result && this.#fork, !isOver(match) && live, share];
    const parent = match.parent && positionLink(match.parent, match.parent_seq);
    const tools = [
      rulesButton(loaded),
      paceField(),
      downloadLink(log.id),
      parent && linkButton("The match it forked from", parent),
    ];
    this.#stage = new Stage(main, loaded, {
      play() {},
      bar: this.#controls.element,
      top: this.#analysis?.graph,
      middle: html("div", { class: "actions" }, ways),
      tail: [this.#analysis?.costly, html("div", { class: "actions" }, tools)],
      foot: [this.#analysis?.luck, card("Fair play", matchVerdict(log.id, signal))],
    });
    main.classList.add("replay");
    signal.addEventListener("abort", () => {
      clearTimeout(this.#addressTimer);
      this.#seekRequested.set();
    });
  }

  seek(seq, playing = false) {
    this.wanted = Math.max(0, Math.min(seq, this.#log.head));
    this.#playing = playing;
    this.#controls.show(this.wanted, playing);
    this.#interruption.abort();
    this.#seekRequested.set();
  }

  /** Seeks and scrolls the graph into view, for a control that may be far from the board. */
  seekAndReveal(seq) {
    this.seek(seq);
    this.#analysis.graph.scrollIntoView();
  }

  toggle() {
    const again = !this.#playing && this.wanted === this.#log.head;
    this.seek(again ? 0 : this.wanted, !this.#playing);
  }

  async run(first) {
    this.seek(first);
    for (;;) {
      await this.#seekRequested.wait();
      this.#signal.throwIfAborted();
      if (this.wanted !== this.#position?.seq) await this.#show(this.wanted);
      if (this.#playing && this.wanted === this.#position.seq) {
        this.seek(this.wanted + 1, this.wanted + 1 < this.#log.head);
      }
    }
  }

  async #show(seq) {
    const { signal: interrupted } = (this.#interruption = new AbortController());
    const position = await this.#log.position(seq);
    const entry = seq - 1 === this.#position?.seq ? this.#log.entries[seq] : null;
    const { duration, total } = entry ? timing(entry) : { duration: 0, total: 0 };
    this.#position = position;
    this.#fork.disabled = seq === this.#log.head;
    this.#analysis?.show(seq);
    this.#updateAddress();
    this.#stage.show(position, { entry, duration }).then(() => {
      if (position !== this.#position) return;
      Object.assign(this.#main.dataset, { seq, state: isOver(position) ? "over" : "watching" });
    });
    if (this.#playing) await sleep(total, interrupted);
  }

  #updateAddress() {
    const link = positionLink(this.#log.id, this.#position.seq);
    const { hash } = location;
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => {
      // A link that was just followed has changed the address, but not yet ended this view.
      if (location.hash === hash) history.replaceState(null, "", link);
    }, ADDRESS_DELAY_MS);
  }
}
