/** Waits `ms`, or less if `wake` aborts first. */
export function pause(ms, wake) {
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

/** Calls `action` every `ms` until `signal` aborts. */
export function every(ms, signal, action) {
  if (signal.aborted) return;
  const timer = setInterval(action, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** Wakes one waiter. A ring that nobody was waiting for is kept for the next wait. */
export class Bell {
  #next = Promise.withResolvers();

  ring() {
    this.#next.resolve();
  }

  async rung() {
    await this.#next.promise;
    this.#next = Promise.withResolvers();
  }
}
