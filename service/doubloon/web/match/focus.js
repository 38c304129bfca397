// A board redraws itself after each move, which drops the keyboard's focus.

const TAB_STOPS = ":is([data-move], [data-step]):not([tabindex='-1'])";

/** Returns a function that moves lost focus to the first target in a container. */
export function focusRestorer(signal) {
  let byKeyboard = false;
  addEventListener("keydown", () => (byKeyboard = true), { signal, capture: true });
  addEventListener("pointerdown", () => (byKeyboard = false), { signal, capture: true });

  return (container) => {
    if (!document.activeElement.matches("body, main")) return;
    const options = { preventScroll: !byKeyboard, focusVisible: byKeyboard };
    container.querySelector(TAB_STOPS)?.focus(options);
  };
}
