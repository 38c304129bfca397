// As `doubloon audit` has them.

export const MOST_MIB = 32;
export const MOST_BYTES = MOST_MIB * 2 ** 20;
export const MOST_ENTRIES = 100_000;
export const MOST_DRAWS = 200_000;
export const MOST_DEPTH = 32;
export const LONGEST_ENTRY = 262_144;

export const CHECK_ALL = "The command “doubloon audit FILE” checks every match in a file.";

/** What was given is no log, or none that this page can judge. The message says why. */
export class UnreadableError extends Error {}

export function tooLarge(most, unit) {
  return new UnreadableError(`The log is over the limit of ${most.toLocaleString("en")} ${unit}.`);
}
