// Tells the logs of several matches from one damaged log. Entries may have any shape here.

import { isMatchId } from "./entries.js";
import { SEVERAL_MATCHES_HINT, UnreadableError } from "./limits.js";

export class SeveralLogsError extends UnreadableError {
  constructor(what = "The file holds several matches") {
    super(`${what}, and this page audits one at a time. ${SEVERAL_MATCHES_HINT}`);
  }
}

export class TournamentError extends UnreadableError {
  constructor() {
    super(
      "This is a tournament's file, and this page audits one match at a time. The command " +
        "“doubloon audit FILE” checks every match in it, the pairings and the standings.",
    );
  }
}

/**
 * Yields the values, and throws a SeveralLogsError if they are logs of different matches. A log
 * that restarts as the same match was tampered with, and is yielded so that it fails its audit.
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
