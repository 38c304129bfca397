// usage: node load.js PORT SERVER_PID SECONDS TABLES [WARM_UP_MATCHES]
// Keeps TABLES four-seat matches going, one socket per seat, and prints one JSON line.
// It measures from 3 seconds after WARM_UP_MATCHES have been finished.
const fs = require("fs");
const { io } = require("socket.io-client");

const [port, pid, seconds, tables, warmUpMatches = 0] = process.argv.slice(2).map(Number);
const base = `http://127.0.0.1:${port}`;
const WARM_UP_MS = 3000;
let moves = 0;
let matches = 0;
let movesOfMatches = 0;

const post = async (path, body) => (await fetch(`${base}/games/deep-sea/${path}`, {
  method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body),
})).json();

function cpuSeconds() {
  const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(stat[11]) + Number(stat[12])) / 100;
}

function playSeat(matchID, playerID, credentials) {
  return new Promise((done) => {
    const socket = io(`${base}/deep-sea`, { transports: ["websocket"], forceNew: true });
    let seen = -1;
    const act = ({ G, ctx, _stateID }) => {
      if (ctx.gameover) { socket.close(); done(_stateID); return; }
      if (ctx.currentPlayer !== playerID || _stateID <= seen) return;
      seen = _stateID;
      moves += 1;
      const payload = { type: G.step, args: [Math.random() < 0.5], playerID, credentials };
      socket.emit("update", { type: "MAKE_MOVE", payload }, _stateID, matchID, playerID);
    };
    socket.on("connect", () => socket.emit("sync", matchID, playerID, credentials, 4));
    socket.on("sync", (_, { state }) => act(state));
    socket.on("update", (_, state) => act(state));
  });
}

async function table() {
  for (;;) {
    const { matchID } = await post("create", { numPlayers: 4 });
    const seats = [];
    for (const playerID of ["0", "1", "2", "3"]) {
      const player = { playerID, playerName: playerID };
      const { playerCredentials } = await post(`${matchID}/join`, player);
      seats.push(playSeat(matchID, playerID, playerCredentials));
    }
    const [length] = await Promise.all(seats);
    movesOfMatches += length;
    matches += 1;
    if (matches === warmUpMatches) setTimeout(measure, WARM_UP_MS);
  }
}

function measure() {
  const cpu = cpuSeconds();
  moves = 0;
  setTimeout(() => {
    console.log(JSON.stringify({
      moves_per_second: Math.round(moves / seconds),
      moves_per_cpu_second: Math.round(moves / (cpuSeconds() - cpu)),
      moves_per_match: Math.round(movesOfMatches / matches),
    }));
    process.exit(0);
  }, seconds * 1000);
}

for (let i = 0; i < tables; i += 1) table();
if (!warmUpMatches) setTimeout(measure, WARM_UP_MS);
