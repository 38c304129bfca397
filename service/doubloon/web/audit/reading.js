// Reads a log as people really keep it. docs/audit.md lists the forms.

import { decode } from "./decoding.js";
import { ungarbled } from "./garbling.js";
import { UnreadableError } from "./limits.js";
import { CutOffError, Scanner } from "./scanner.js";

// What a saved event stream has between its entries, and the Ctrl-Z with which DOS ends a file.
// eslint-disable-next-line no-control-regex
const FILLER = /(?::|id:|event: ?text\r?\ndata:)[^\n]*|data:|\x1a/y;
const PAGE = /\{\s*(?:"next"\s*:|"(?:entries|texts)"\s*:\s*\[)/y;

/** The values that stand where entries belong. Going through them may throw an UnreadableError. */
export async function readLog(file) {
  const { text, byteWise } = await decode(file);
  return entries(new Scanner(text), byteWise);
}

/** A file that breaks off gives its whole entries, as a log that is not finished. */
function* entries(scanner, byteWise) {
  let last;
  try {
    for (const { value, source } of unwrapped(scanner)) {
      last = source;
      yield ungarbled(value, source, byteWise);
    }
  } catch (error) {
    if (!(error instanceof CutOffError)) throw error;
    if (!last) throw new UnreadableError("The file breaks off before its first entry is whole.");
    if (/"type"\s*:\s*"match_(finished|aborted)"/.test(last)) {
      throw new UnreadableError("The file breaks off after the match's end.");
    }
  }
}

function* unwrapped(scanner) {
  while (scanner.peek()) {
    if (scanner.take(FILLER)) continue;
    for (const _ of scanner.peek() === "[" ? scanner.items() : [null]) {
      scanner.peek();
      if (scanner.sees(PAGE)) yield* page(scanner);
      else yield scanner.value();
    }
  }
}

/** A saved reply of /events. */
function* page(scanner) {
  for (const key of scanner.keys()) {
    if (key !== "entries") scanner.value();
    else for (const _ of scanner.items()) yield scanner.value();
  }
}
