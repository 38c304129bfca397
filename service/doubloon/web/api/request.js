// Calls to the public API, and their retries.

import { pause } from "../lib/waiting.js";

const PATIENCE_MS = 30_000;
const LONGEST_BACKOFF_MS = 3000;
// A longer wait for a rate limit is shown, and not sat out in silence.
const QUIET_WAIT_MS = 10_000;
// The Date header has whole seconds, so a smaller difference between two clocks does not show.
const LEAST_SKEW_MS = 2000;

/** Says "lost" when the first caller has to wait for the server, and "back" when none does. */
export const connection = new EventTarget();
const cutOff = new Set();
let skew = 0;

/** A problem document. Without a `status`, no reply came. */
export class ApiError extends Error {
  constructor({ status, code, detail, fields, waitMs = 0 }) {
    super(detail);
    Object.assign(this, { status, code, fields, waitMs });
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return !this.status || this.status === 429 || this.status >= 502;
  }
}

export function serverNow() {
  return Date.now() + skew;
}

/** A request with a `body` is a POST. Gives the reply's JSON, or throws an ApiError. */
export async function request(path, options = {}) {
  return exchange(path, options, (reply) => reply.json());
}

/** As `request`, but it gives what `read` makes of the reply. */
export async function exchange(path, options, read) {
  const { query = {}, body, token, accessKey, idempotencyKey, signal } = options;
  const limits = [signal, AbortSignal.timeout(PATIENCE_MS + 1000 * (query.wait ?? 0))];
  const reply = await send(path, query, {
    method: body ? "POST" : "GET",
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(accessKey && { "X-Access-Key": accessKey }),
      ...(idempotencyKey && { "Idempotency-Key": idempotencyKey }),
    },
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal: AbortSignal.any(limits.filter(Boolean)),
  });
  return read(reply).catch(noReply);
}

/** Gives a successful reply, whose body is yet to be read. */
export async function send(path, query, init) {
  for (let waited = 0; ; ) {
    try {
      return await sendOnce(path, query, init);
    } catch (error) {
      waited += error.waitMs;
      // A 429 has changed nothing, so any request may go again.
      if (error.status !== 429 || !error.waitMs || waited > QUIET_WAIT_MS) throw error;
      await pause(error.waitMs, init.signal);
    }
  }
}

async function sendOnce(path, query, init) {
  const search = new URLSearchParams(query).toString();
  const reply = await fetch(`/v1${path}${search && "?"}${search}`, init).catch(noReply);
  const difference = Date.parse(reply.headers.get("Date")) + 500 - Date.now();
  skew = Math.abs(difference) > LEAST_SKEW_MS ? difference : 0;
  if (reply.ok) return reply;
  // A proxy's error is no problem document.
  const problem = await reply.json().catch(() => ({}));
  const detail = `The server answered with error ${reply.status}.`;
  const waitMs = 1000 * Number(reply.headers.get("Retry-After")) || 0;
  throw new ApiError({ detail, ...problem, status: reply.status, waitMs });
}

function noReply() {
  throw new ApiError({ detail: "The server does not answer. Check your connection." });
}

/** As `request`, and again until the server answers. Only for what is safe to repeat. */
export function insist(path, options = {}) {
  return retried(() => request(path, options), options.signal);
}

/** Repeats `attempt` after each passing error for which `mayRetry` is true. */
export async function retried(attempt, signal, mayRetry = () => true) {
  const caller = Symbol();
  try {
    for (let backoff = 250; ; backoff = Math.min(2 * backoff, LONGEST_BACKOFF_MS)) {
      let asked = 0;
      try {
        const outcome = await attempt();
        signal?.throwIfAborted();
        return outcome;
      } catch (error) {
        signal?.throwIfAborted();
        if (!error.passing || !mayRetry(error)) throw error;
        if (error.status === 429) asked = error.waitMs;
      }
      cutOff.add(caller);
      if (cutOff.size === 1) connection.dispatchEvent(new Event("lost"));
      await pause(Math.max(asked, backoff * (0.5 + Math.random() / 2)), signal);
    }
  } finally {
    if (cutOff.delete(caller) && !cutOff.size) connection.dispatchEvent(new Event("back"));
  }
}
