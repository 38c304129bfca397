// Plays rated matches against an AI over one WebSocket, with random moves. It needs Node 22 and no
// packages. Without DOUBLOON_KEY, it registers a new player.
// node socket-bot.mjs [GAME] [MATCHES]

import { setTimeout as sleep } from "node:timers/promises";

const { DOUBLOON_URL, DOUBLOON_KEY, DOUBLOON_ACCESS_KEY } = process.env;
const url = DOUBLOON_URL ?? "http://127.0.0.1:8000";
const [game = "deep-sea", matches = 1] = process.argv.slice(2);
const key = DOUBLOON_KEY || crypto.randomUUID();
const unfinished = new Set();

function choose({ legal_moves: moves }) {
  return moves[Math.floor(Math.random() * moves.length)];
}

function fail(why) {
  console.error(why);
  process.exit(1);
}

const isTransient = ({ status }) => status === 429 || status > 500;

// The jitter keeps bots that were cut off together from all coming back at once.
const pause = (seconds = 1) => sleep(1000 * (seconds + Math.random()));

/** Repeats a request until it is answered, so it must be safe to repeat. */
async function post(path, body, headers) {
  const request = { method: "POST", headers, body: JSON.stringify(body) };
  for (;;) {
    const reply = await fetch(`${url}/v1${path}`, request)
      .then((response) => response.json())
      .catch(() => ({ code: "unavailable", status: 503, detail: `No answer from ${url}.` }));
    if (!reply.code) return reply;
    if (!isTransient(reply)) fail(`${reply.detail} ${JSON.stringify(reply.fields) ?? ""}`);
    console.error(`${reply.detail} Retrying.`);
    await pause(reply.retry_after);
  }
}

/** Plays on one socket, until that is lost or every match is over. */
function play(done) {
  const socket = new WebSocket(`${url.replace(/^http/, "ws")}/v1/socket`);
  const unanswered = [];
  // A connection can die without closing, and WebSocket does not show the server's pings.
  const silence = setTimeout(stop, 30_000);

  function stop() {
    clearTimeout(silence);
    socket.onmessage = socket.onclose = socket.onerror = null;
    socket.close();
    done();
  }

  function send(request) {
    unanswered.push(request);
    socket.send(JSON.stringify(request));
  }

  async function onReply(request, { problem, live }) {
    if (problem && isTransient(problem)) {
      await pause(problem.retry_after);
      send(request);
    } else if (problem) {
      // These two mean that the match went on without this move, as when the turn timed out.
      if (!["stale_seq", "match_over"].includes(problem.code)) fail(problem.detail);
    } else if (request.op === "authenticate") {
      // This pushes every turn that is due, so it also resumes after a lost connection.
      send({ op: "follow_mine" });
    } else if (request.op === "follow_mine") {
      // It does not push a match that ended in the meantime.
      const ended = [...unfinished].filter((match) => !live.includes(match));
      for (const match of ended) send({ op: "follow", match, only: "turns" });
      for (const match of live) unfinished.add(match);
    }
  }

  function onMatch(match) {
    const { id, seq, status, result } = match;
    if (status === "playing") {
      // With `seq`, a move counts at most once, however often it is sent.
      send({ op: "move", match: id, move: choose(match), seq, nonce: crypto.randomUUID() });
    } else if (unfinished.delete(id)) {
      console.log(JSON.stringify({ match: id, result }));
      if (!unfinished.size) stop();
    }
  }

  socket.onopen = () => send({ op: "authenticate", key });
  socket.onclose = socket.onerror = stop;
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    silence.refresh();
    // Replies come in the order of their requests.
    if (!message.push) onReply(unanswered.shift(), message);
    else if (message.push === "match") onMatch(message.match);
    // A follow has ended early. Following again either works, or is refused with the reason.
    else if (message.push === "problem") stop();
  };
}

if (!/^[1-9]\d*$/.test(matches)) fail("MATCHES must be a whole number from 1.");
if (!globalThis.WebSocket) fail("This needs Node 22, or Node 20 with --experimental-websocket.");

if (!DOUBLOON_KEY) {
  const name = `Socket bot ${crypto.randomUUID().slice(0, 8)}`;
  const headers = DOUBLOON_ACCESS_KEY ? { "X-Access-Key": DOUBLOON_ACCESS_KEY } : {};
  await post("/players", { name, key }, headers);
  console.error(`Registered ${name}. To play as it again, set DOUBLOON_KEY=${key}`);
}

// Sending the same ticket again does not queue twice. The reply names the match once there is one.
async function queue() {
  const ticket = { game, seats: 2, fill_after: 0, ticket: crypto.randomUUID() };
  for (;;) {
    const { match } = await post("/queue", ticket, { Authorization: `Bearer ${key}` });
    if (match) return unfinished.add(match);
    await pause(0);
  }
}

await Promise.all(Array.from({ length: matches }, queue));
for (;;) {
  await new Promise(play);
  // A pending retry or a dead socket would keep Node running.
  if (!unfinished.size) process.exit(0);
  console.error("The socket is down. Reconnecting.");
  await pause();
}
