// Tells the logs of several matches from one damaged log. Nothing here trusts an entry's shape.

import { isMatchId } from "./entries.js";
import { CHECK_ALL, UnreadableError } from "./limits.js";

export class SeveralLogsError extends UnreadableError {
  constructor(what = "The file holds several matches") {
    super(`${what}, and this page audits one at a time. ${CHECK_ALL}`);
  }
}

/**
 * Passes values on, and throws a SeveralLogsError if they are logs of different matches. A log
 * that starts again as the same match was tampered with, and is passed on to fail its audit.
 */
export function* ofOneMatch(values) {
  let first, current;

  // A fork starts as its parent does, so a log's match is known only at its end.
  function endLog() {
    first ??= current;
    if (current !== first) throw new SeveralLogsError();
  }

  try {
    for (const value of values) {
      const { type, match } = value?.events?.[0] ?? {};
      if (type === "match_created" && value.seq === 0) endLog();
      if (["match_created", "match_forked"].includes(type) && isMatchId(match)) current = match;
      yield value;
    }
  } catch (error) {
    if (error instanceof UnreadableError) endLog();
    throw error;
  }
  endLog();
}
