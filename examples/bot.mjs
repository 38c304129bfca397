// Plays one rated match against an AI, with random moves. It needs Node 20 and no packages.
// DOUBLOON_KEY=... node bot.mjs [GAME]

const url = process.env.DOUBLOON_URL ?? "http://127.0.0.1:8000";
const game = process.argv[2] ?? "deep-sea";

const choose = (match) => match.legal_moves[Math.floor(Math.random() * match.legal_moves.length)];

const sleep = (seconds) => new Promise((wake) => setTimeout(wake, 1000 * seconds));

// Every request below is safe to repeat, so an outage of up to a minute is waited out.
async function call(path, body) {
  for (let tries = 60; ; tries--) {
    let reply, json;
    try {
      reply = await fetch(`${url}/v1${path}`, {
        method: body ? "POST" : "GET",
        headers: { Authorization: `Bearer ${process.env.DOUBLOON_KEY}` },
        body: JSON.stringify(body),
      });
      json = await reply.json();
    } catch (error) {
      if (!tries || path === "/me") throw error;
    }
    if (json && reply.ok) return json;
    if (json && (!tries || (reply.status < 500 && reply.status !== 429))) {
      throw Object.assign(new Error(json.detail), { code: json.code });
    }
    await sleep(Number(reply?.headers.get("Retry-After")) || 1);
  }
}

const me = await call("/me");

// Sending the same ticket again does not queue twice. The reply names the match once there is one.
const ticket = { game, seats: 2, fill_after: 0, ticket: crypto.randomUUID() };
let id;
while (!(id = (await call("/queue", ticket)).match)) await sleep(0.2);

let match = await call(`/matches/${id}?wait=30`);
const seat = match.seats.findIndex((it) => it.kind === "player" && it.name === me.name);
while (!["finished", "aborted"].includes(match.status)) {
  if (match.turn === seat && !match.seats[seat].resigned) {
    const move = { move: choose(match), seq: match.seq, nonce: crypto.randomUUID() };
    try {
      match = await call(`/matches/${id}/moves?wait=30`, move);
      continue;
    } catch (error) {
      if (error.code !== "stale_seq") throw error; // stale_seq: our turn timed out.
    }
  }
  match = await call(`/matches/${id}?wait=30`);
}
console.log(JSON.stringify({ match: id, seat, result: match.result }));
