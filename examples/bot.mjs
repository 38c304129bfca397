// Plays one rated match against an AI, or a whole tournament, with random moves. It needs Node 20
// and no packages.
// DOUBLOON_KEY=... node bot.mjs [GAME]
// DOUBLOON_KEY=... DOUBLOON_TOURNAMENT=ID node bot.mjs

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

async function play(id) {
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
}

async function playRated() {
  // The same ticket never queues twice. The reply names the match once there is one.
  const ticket = { game, seats: 2, fill_after: 0, ticket: crypto.randomUUID() };
  let id;
  while (!(id = (await call("/queue", ticket)).match)) await sleep(0.2);
  await play(id);
}

async function playTournament(id) {
  async function playIfPartOfIt(match) {
    if ((await call(`/matches/${match}`)).tournament !== id) return;
    try {
      await call(`/matches/${match}/join`, {});
    } catch (error) {
      if (error.code !== "match_over") throw error; // match_over: we came too late.
    }
    await play(match);
  }

  let tournament = await call(`/tournaments/${id}/entries`, {});
  console.error(`${me.name} has entered ${tournament.name}.`);
  const matches = new Map();
  while (["open", "running"].includes(tournament.status)) {
    // `live` has the matches that an earlier run had joined.
    const { invitations, live } = await call("/me/turns");
    for (const match of [...invitations, ...live]) {
      if (!matches.has(match)) matches.set(match, playIfPartOfIt(match));
    }
    tournament = await call(`/tournaments/${id}?wait=1`);
  }
  await Promise.all(matches.values());
  console.error(`${tournament.name} is ${tournament.status}.`);
}

process.on("uncaughtException", (error) => {
  // A refusal explains itself. Anything else needs its stack.
  console.error(error.code ? `${error.message} (${error.code})` : error);
  process.exit(1);
});

if (!process.env.DOUBLOON_KEY) {
  console.error("Set DOUBLOON_KEY to the key of a player.");
  process.exit(1);
}
const me = await call("/me");
// A tournament's link ends in its id.
const tournamentId = process.env.DOUBLOON_TOURNAMENT?.split("/").at(-1);
await (tournamentId ? playTournament(tournamentId) : playRated());
