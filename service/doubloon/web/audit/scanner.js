// Takes JSON values one by one from a text. JSON.parse cannot say where a value ends, and lets a
// key be given twice, which would let a file show one thing and prove another.

import { LONGEST_ENTRY, MOST_DEPTH, tooLarge, UnreadableError } from "./limits.js";

// Files that were joined hold byte-order marks in their middle, which count as space here.
const SPACE = /\s*/y;
const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/y;
const WORD = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
const FLOAT = /^-?\d+[.eE]/;
// What is left where the text ends inside a string or a word.
const TORN = /(?:"[^"\\\n]*(?:\\.[^"\\\n]*)*\\?|-|t|tr|tru|f|fa|fal|fals|n|nu|nul)?\s*$/y;

export class CutOffError extends UnreadableError {}

export class Scanner {
  #text;
  #at = 0;
  #valueStart = 0;

  constructor(text) {
    this.#text = text;
  }

  /** The next character that is no space, or "" at the end. */
  peek() {
    this.take(SPACE);
    return this.#text.charAt(this.#at);
  }

  sees(pattern) {
    pattern.lastIndex = this.#at;
    return pattern.test(this.#text);
  }

  take(pattern) {
    if (!this.sees(pattern)) return "";
    return this.#text.slice(this.#at, (this.#at = pattern.lastIndex));
  }

  /** The next value, and the `source` that spells it. */
  value() {
    this.peek();
    this.#valueStart = this.#at;
    const value = this.#read(1);
    return { value, source: this.#text.slice(this.#valueStart, this.#at) };
  }

  /** Stops before each item of an array, which the caller must take. */
  *items(opening = "[", closing = "]") {
    this.#expect(opening);
    if (this.peek() === closing) this.#expect(closing);
    else do yield; while (this.#expect(`,${closing}`) === ",");
  }

  /** Gives each key of an object, whose value the caller must take. */
  *keys() {
    const seen = new Set();
    for (const _ of this.items("{", "}")) {
      this.peek();
      const key = this.#scalar(STRING);
      if (seen.has(key)) throw this.#fault(`the key “${key.slice(0, 40)}” is given twice`);
      seen.add(key);
      this.#expect(":");
      yield key;
    }
  }

  #read(depth) {
    const sign = this.peek();
    if (this.#at - this.#valueStart > LONGEST_ENTRY) {
      throw tooLarge(LONGEST_ENTRY, "characters for an entry");
    }
    if (sign !== "[" && sign !== "{") return this.#scalar(sign === '"' ? STRING : WORD);
    if (depth > MOST_DEPTH) throw tooLarge(MOST_DEPTH, "levels of nesting");
    if (sign === "[") return Array.from(this.items(), () => this.#read(depth + 1));
    return Object.fromEntries(Array.from(this.keys(), (key) => [key, this.#read(depth + 1)]));
  }

  #scalar(pattern) {
    const source = this.take(pattern);
    if (!source && this.sees(TORN)) throw new CutOffError();
    // No entry holds a float, and JSON.parse would round one to the integer that was hashed.
    if (FLOAT.test(source)) return NaN;
    try {
      return JSON.parse(source);
    } catch {
      if (/['“”]/.test(this.peek())) throw this.#fault("JSON takes only plain double quotes");
      if (source) throw this.#fault("the string before is malformed");
      throw this.#fault(`${this.#ahead()} is no value`);
    }
  }

  #expect(signs) {
    const sign = this.peek();
    if (!sign) throw new CutOffError();
    if (!signs.includes(sign)) throw this.#fault(`${[...signs].join(" or ")} is missing`);
    this.#at++;
    return sign;
  }

  #ahead() {
    return `“${this.#text.slice(this.#at, this.#at + 20).split(/[\r\n]/)[0]}”`;
  }

  #fault(what) {
    const before = this.#text.slice(0, this.#at);
    if (!before.trim()) {
      return new UnreadableError(`This is no log: it starts with ${this.#ahead()}.`);
    }
    const lines = before.split("\n");
    const place = `line ${lines.length}, column ${lines.at(-1).length + 1}`;
    return new UnreadableError(`The log is not valid JSON at ${place}: ${what}.`);
  }
}
