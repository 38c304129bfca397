/** Waits `ms`, or less if `wake` aborts first. */
export function sleep(ms, wake) {
  return new Promise((resolve) => {
    const timer = setTimeout(end, ms);
    wake?.addEventListener("abort", end);
    if (wake?.aborted) end();

    function end() {
      clearTimeout(timer);
      wake?.removeEventListener("abort", end);
      resolve();
    }
  });
}

/** Between half of `ms` and all of it, so that clients who were cut off together return apart. */
export const jittered = (ms) => ms * (0.5 + Math.random() / 2);

/** Calls `action` every `ms` until `signal` aborts. */
export function every(ms, signal, action) {
  if (signal.aborted) return;
  const timer = setInterval(action, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** An auto-resetting event for one waiter. If it is set first, the next `wait` returns at once. */
export class AsyncEvent {
  #next = Promise.withResolvers();

  set() {
    this.#next.resolve();
  }

  async wait() {
    await this.#next.promise;
    this.#next = Promise.withResolvers();
  }
}
