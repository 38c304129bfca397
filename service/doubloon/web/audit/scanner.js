// Reads JSON values one at a time from a text. JSON.parse reads only their scalars: it cannot say
// where a value ends, and it accepts a repeated key, with which a file could show a reader one
// value while its hash covers another.

import {
  GARBLED_NAME_HINT,
  MAX_DEPTH,
  MAX_ENTRY_LENGTH,
  tooLarge,
  UnreadableError,
} from "./limits.js";

// Concatenated files have byte-order marks in the middle, which \s matches too.
const SPACE = /\s*/y;
const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/y;
const WORD = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
// A fraction of zeros, as in 3.0, is how some tools write an integer.
const FLOAT = /^-?\d+(?!\.0+$)[.eE]/;
// The rest of a text that was truncated inside a string, a literal or a character.
const PARTIAL_TOKEN =
  /(?:"[^"\\\n]*(?:\\.[^"\\\n]*)*\\?|-|t|tr|tru|f|fa|fal|fals|n|nu|nul)?\s*\ufffd?$/y;
const END = /\ufffd?$/y;

export class TruncatedError extends UnreadableError {}

export class Scanner {
  #text;
  #at = 0;
  #valueStart = 0;

  constructor(text) {
    this.#text = text;
  }

  /** Skips whitespace and returns the next character, or "" at the end. */
  peek() {
    this.consume(SPACE);
    return this.#text.charAt(this.#at);
  }

  lookingAt(pattern) {
    pattern.lastIndex = this.#at;
    return pattern.test(this.#text);
  }

  consume(pattern) {
    if (!this.lookingAt(pattern)) return "";
    return this.#text.slice(this.#at, (this.#at = pattern.lastIndex));
  }

  readValue() {
    this.peek();
    this.#valueStart = this.#at;
    return this.#read(1);
  }

  /** Yields before each item of an array. The caller must then read that item. */
  *items(opening = "[", closing = "]") {
    this.#expect(opening);
    if (this.peek() === closing) this.#expect(closing);
    else do yield; while (this.#expect(`,${closing}`) === ",");
  }

  /** Yields each key of an object. The caller must then read its value. */
  *keys() {
    const seen = new Set();
    for (const _ of this.items("{", "}")) {
      this.peek();
      const key = this.#scalar(STRING);
      if (seen.has(key)) throw this.#syntaxError(`the key “${key.slice(0, 40)}” is given twice`);
      seen.add(key);
      this.#expect(":");
      yield key;
    }
  }

  #read(depth) {
    const character = this.peek();
    if (this.#at - this.#valueStart > MAX_ENTRY_LENGTH) {
      throw tooLarge(MAX_ENTRY_LENGTH, "characters for an entry");
    }
    if (character === '"') return this.#scalar(STRING);
    if (character !== "[" && character !== "{") return this.#scalar(WORD);
    if (depth > MAX_DEPTH) throw tooLarge(MAX_DEPTH, "levels of nesting");
    if (character === "[") return Array.from(this.items(), () => this.#read(depth + 1));
    return Object.fromEntries(Array.from(this.keys(), (key) => [key, this.#read(depth + 1)]));
  }

  #scalar(pattern) {
    const source = this.consume(pattern);
    if (!source && this.lookingAt(PARTIAL_TOKEN)) throw new TruncatedError();
    // No entry holds a float, and JSON.parse would round one to the integer that was hashed.
    if (FLOAT.test(source)) return NaN;
    try {
      return JSON.parse(source);
    } catch {
      if (/['“”]/.test(this.peek())) throw this.#syntaxError("JSON takes only plain double quotes");
      if (source) throw this.#syntaxError("the string before is malformed");
      throw this.#syntaxError(`${this.#ahead()} is no value`);
    }
  }

  #expect(characters) {
    const character = this.peek();
    if (this.lookingAt(END)) throw new TruncatedError();
    if (!characters.includes(character)) {
      throw this.#syntaxError(`${[...characters].join(" or ")} is missing`);
    }
    this.#at++;
    return character;
  }

  #ahead() {
    return `“${this.#text.slice(this.#at, this.#at + 20).split(/[\r\n]/)[0]}”`;
  }

  #syntaxError(what) {
    const before = this.#text.slice(0, this.#at);
    if (!before.trim()) {
      return new UnreadableError(`This is no log: it starts with ${this.#ahead()}.`);
    }
    const lines = before.split("\n");
    const place = `line ${lines.length}, column ${lines.at(-1).length + 1}`;
    // A double-byte code page can swallow the quote that ends a name.
    const hint = /\P{ASCII}/u.test(before.slice(this.#valueStart)) ? ` ${GARBLED_NAME_HINT}` : "";
    return new UnreadableError(`The log is not valid JSON at ${place}: ${what}.${hint}`);
  }
}
