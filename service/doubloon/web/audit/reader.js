// Reads the entries of one log from a file, in the forms that docs/audit.md lists.

import { decode } from "./decoder.js";
import { UnreadableError } from "./limits.js";
import { TruncatedError, Scanner } from "./scanner.js";

// What a saved event stream has between its entries, and the Ctrl-Z with which DOS ends a file.
// eslint-disable-next-line no-control-regex
const FILLER = /(?::|id:|event: ?text\r?\ndata:)[^\n]*|data:|\x1a/y;
const PAGE = /\{\s*(?:"next"\s*:|"(?:entries|texts)"\s*:\s*\[)/y;

/** Returns an iterator of unvalidated entries. Iterating may throw an UnreadableError. */
export async function readLog(file) {
  return entries(new Scanner(await decode(file)));
}

/** A truncated file yields its whole entries, and so reads as an unfinished log. */
function* entries(scanner) {
  let last;
  try {
    for (last of unwrap(scanner)) yield last;
  } catch (error) {
    if (!(error instanceof TruncatedError)) throw error;
    if (last === undefined) {
      throw new UnreadableError("The file breaks off before its first entry is whole.");
    }
    if (/"type":"match_(finished|aborted)"/.test(JSON.stringify(last))) {
      throw new UnreadableError("The file breaks off after the match's end.");
    }
  }
}

function* unwrap(scanner) {
  while (scanner.peek()) {
    if (scanner.consume(FILLER)) continue;
    for (const _ of scanner.peek() === "[" ? scanner.items() : [null]) {
      scanner.peek();
      if (scanner.lookingAt(PAGE)) yield* page(scanner);
      else yield scanner.readValue();
    }
  }
}

/** Yields the entries in a saved reply of /events. */
function* page(scanner) {
  for (const key of scanner.keys()) {
    if (key !== "entries") scanner.readValue();
    else for (const _ of scanner.items()) yield scanner.readValue();
  }
}
