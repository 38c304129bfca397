// SHA-256 (FIPS 180-4) and its HMAC (RFC 2104). Browsers withhold crypto.subtle from a page that
// came over plain HTTP, as on a home network, and a log must be checkable there too.

const BLOCK = 64;

const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

const fraction = (root) => Math.floor((root % 1) * 2 ** 32);
const START = Int32Array.from(PRIMES.slice(0, 8), (prime) => fraction(Math.sqrt(prime)));
const ROUNDS = Int32Array.from(PRIMES, (prime) => fraction(Math.cbrt(prime)));
const schedule = new Int32Array(64);

const rotated = (word, bits) => (word >>> bits) | (word << (32 - bits));

export function sha256(bytes) {
  const padded = new Uint8Array(BLOCK * Math.ceil((bytes.length + 9) / BLOCK));
  const view = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  view.setBigUint64(padded.length - 8, BigInt(8 * bytes.length));

  const state = START.slice();
  for (let offset = 0; offset < padded.length; offset += BLOCK) compress(state, view, offset);
  state.forEach((word, index) => view.setInt32(4 * index, word));
  return padded.slice(0, 32);
}

function compress(state, view, offset) {
  for (let i = 0; i < 16; i++) schedule[i] = view.getInt32(offset + 4 * i);
  for (let i = 16; i < 64; i++) {
    const early = schedule[i - 15];
    const late = schedule[i - 2];
    const s0 = rotated(early, 7) ^ rotated(early, 18) ^ (early >>> 3);
    const s1 = rotated(late, 17) ^ rotated(late, 19) ^ (late >>> 10);
    schedule[i] = schedule[i - 16] + s0 + schedule[i - 7] + s1;
  }

  let [a, b, c, d, e, f, g, h] = state;
  for (let i = 0; i < 64; i++) {
    const s1 = rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25);
    const s0 = rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22);
    const first = h + s1 + ((e & f) ^ (~e & g)) + ROUNDS[i] + schedule[i];
    const second = s0 + ((a & b) ^ (a & c) ^ (b & c));
    h = g;
    g = f;
    f = e;
    e = (d + first) | 0;
    d = c;
    c = b;
    b = a;
    a = (first + second) | 0;
  }
  [a, b, c, d, e, f, g, h].forEach((word, index) => (state[index] += word));
}

/** The key must not be longer than one block. */
export function hmac(key, message) {
  const keyed = (pad, bytes) => {
    const input = new Uint8Array(BLOCK + bytes.length);
    for (let i = 0; i < BLOCK; i++) input[i] = (key[i] ?? 0) ^ pad;
    input.set(bytes, BLOCK);
    return sha256(input);
  };
  return keyed(0x5c, keyed(0x36, message));
}
