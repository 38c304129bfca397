// Where moves lie closer together than a finger is wide, a tap aims and a second one confirms.

import { centre } from "../boards/kit.js";
import { fill, html } from "../lib/dom.js";
import { button } from "../ui/controls.js";

const FINGER_PIXELS = 40;

/** `play` sends a move. `clear` forgets the aim, and is for whenever the position changes. */
export function aiming(board, play) {
  const element = html("div", { class: "aim", role: "status" });
  let byTouch = false;
  let aimed = null;

  function clear() {
    aimed?.classList.remove("aimed");
    aimed = null;
    fill(element);
  }

  function confirm() {
    const move = JSON.parse(aimed.dataset.move);
    clear();
    play(move);
  }

  function aim(target) {
    clear();
    aimed = target;
    target.classList.add("aimed");
    target.focus({ preventScroll: true });
    const words = html("span", {}, target.getAttribute("aria-label"));
    fill(element, words, button("Confirm", confirm, { class: "button primary" }));
  }

  function onClick(event) {
    // A click without a count comes from a keyboard or a screen reader, which cannot miss.
    const target = byTouch && event.detail > 0 && doubtfulTarget(board, event);
    if (!target) return clear();
    event.stopPropagation();
    return target === aimed ? confirm() : aim(target);
  }

  board.addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"));
  board.addEventListener("click", onClick, { capture: true });
  return { element, clear };
}

/** The drawn move that a tap may have meant: one that it hit among others, or narrowly missed. */
function doubtfulTarget(board, event) {
  const targets = [...board.querySelectorAll("svg [data-move]")];
  const hit = event.target.closest("button, summary, .target");
  const from = hit ? centre(hit) : { x: event.clientX, y: event.clientY };
  const near = targets
    .filter((target) => target !== hit)
    .map((target) => ({ target, gap: distance(centre(target), from) }))
    .filter(({ gap }) => gap < FINGER_PIXELS)
    .sort((a, b) => a.gap - b.gap);
  if (!hit) return event.target.closest("svg") && near[0]?.target;
  return targets.includes(hit) && near.length > 0 && hit;
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
