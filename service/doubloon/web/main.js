import { fill, html } from "./lib/dom.js";

const get = async (path, options) => (await fetch(path, options)).json();
const [, , id, , at] = location.hash.split("/");
const path = `/v1/matches/${id}`;
const tokens = JSON.parse(localStorage.getItem(`doubloon:seats:${id}`)) ?? {};
let match = await get(`${path}?text=1&at=${at ?? ""}`);
const game = await get(`/v1/games/${match.game}`);
const renderer = await import(`./boards/${game.id}/index.js`);
const sheet = html("link", { rel: "stylesheet", href: `/web/boards/${game.id}/board.css` });
await new Promise((resolve) => document.head.appendChild(sheet).addEventListener("load", resolve));

const root = html("div", { class: "board" });
const side = html("div");
const main = fill(document.querySelector("main"), root, side);
const board = renderer.createBoard(root, { game, play });
const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 600;

function play(move) {
  const headers = { Authorization: `Bearer ${tokens[match.turn]}` };
  main.dataset.state = "busy";
  get(`${path}/moves`, { method: "POST", headers, body: JSON.stringify({ move, seq: match.seq }) });
}

async function show(entry) {
  const names = match.seats.map((seat, index) => seat.name ?? `Seat ${index + 1}`);
  const moves = !at && tokens[match.turn] ? match.legal_moves : [];
  const choices = moves.map((move, index) => ({ move, label: match.labels[index] }));
  const facts = names.map((name, seat) => Object.values(renderer.seatFacts(match, seat)).join(", "));
  fill(side, html("h1", {}, game.name), facts.map((text, seat) => html("p", {}, `${names[seat]}: ${text}`)));
  await board.show({ match, names, choices, entry, duration: entry ? duration : 0 });
  const over = ["finished", "aborted"].includes(match.status);
  Object.assign(main.dataset, { seq: match.seq, state: over ? "over" : moves.length ? "choosing" : "watching" });
}

await show(null);
while (!at && main.dataset.state !== "over") {
  await get(`${path}?after=${match.seq}&wait=30`);
  for (const entry of (await get(`${path}/events?after=${match.seq}`)).entries) {
    match = await get(`${path}?text=1&at=${entry.seq}`);
    await show(entry);
  }
}
