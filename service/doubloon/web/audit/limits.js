// The limits on a log, which are those of `doubloon audit`, and the errors for unreadable files.

export const MAX_MIB = 32;
export const MAX_BYTES = MAX_MIB * 2 ** 20;
export const MAX_ENTRIES = 100_000;
export const MAX_DRAWS = 200_000;
export const MAX_DEPTH = 32;
export const MAX_ENTRY_LENGTH = 262_144;

export const SEVERAL_MATCHES_HINT =
  "The command “doubloon audit FILE” checks every match in a file.";
export const GARBLED_NAME_HINT =
  "A shell redirect or an editor may have garbled a non-ASCII name: " +
  "if so, download the log again.";

/** The file is not a log, or not one that this page can audit. The message says why. */
export class UnreadableError extends Error {}

export function tooLarge(max, unit) {
  return new UnreadableError(`The log is over the limit of ${max.toLocaleString("en")} ${unit}.`);
}
