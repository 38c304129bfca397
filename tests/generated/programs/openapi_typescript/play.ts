// Prints the report that reports.py describes.
import createClient from "openapi-fetch";
import type { components, paths } from "./doubloon";
import { BASE, GAMES } from "./settings.js";

type Schemas = components["schemas"];
const api = createClient<paths>({ baseUrl: BASE });
const seats: Schemas["NewSeat"][] = [{ kind: "guest", name: "Ada" }, { kind: "guest" }];

async function ok<Data>(call: Promise<{ data?: Data; error?: Schemas["Problem"] }>): Promise<Data> {
  const { data, error } = await call;
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

function bearer(token: string | null) {
  return { Authorization: `Bearer ${token}` };
}

async function play(game: Schemas["Match"]["game"]) {
  const created = await ok(api.POST("/v1/matches", { body: { game, seats, seed: "generated" } }));
  const path = { id: created.id };
  let match: Schemas["Match"] = created;
  while (match.status !== "finished") {
    const seq: number = match.seq;
    if (match.turn === null) {
      match = await ok(api.GET("/v1/matches/{id}", { params: { path, query: { after: seq, wait: 30 } } }));
    } else {
      const move: Schemas["Move"] = match.legal_moves[(seq * 7919) % match.legal_moves.length];
      const headers = bearer(created.tokens[match.turn]);
      match = await ok(api.POST("/v1/matches/{id}/moves", { params: { path }, headers, body: { move, seq } }));
    }
  }
  const entries: Schemas["Entry"][] = [];
  while (entries.length <= match.seq) {
    const query = { after: entries.length - 1 };
    entries.push(...(await ok(api.GET("/v1/matches/{id}/events", { params: { path, query } }))).entries);
  }
  const again = await ok(api.POST("/v1/matches", { body: { game, seats: match.seats } }));
  return { match: await ok(api.GET("/v1/matches/{id}", { params: { path } })), entries, seats: again.seats };
}

async function webhook() {
  const headers = bearer((await ok(api.POST("/v1/players", { body: { name: "Bo" } }))).key);
  const { secret } = await ok(api.PUT("/v1/me/webhook", { headers, body: { url: `${BASE}/healthz`, events: ["ended"] } }));
  const { url, events } = await ok(api.GET("/v1/me/webhook", { headers }));
  await api.DELETE("/v1/me/webhook", { headers });
  return [url, ...events, secret.slice(0, 6), (await api.GET("/v1/me/webhook", { headers })).error?.status];
}

async function tour() {
  const match = await ok(api.POST("/v1/matches", { body: { game: GAMES[0], seats } }));
  const path = { id: match.id };
  const own = { params: { path }, headers: bearer(match.tokens[0]) };
  const body = { move: match.legal_moves[0] };
  const moved = await ok(api.POST("/v1/matches/{id}/moves", { ...own, params: { path, query: { receipt: true } }, body }));
  await ok(api.POST("/v1/matches/{id}/resign", own));
  const rematch = await ok(api.POST("/v1/matches/{id}/rematch", own));
  const analysis = (wait: number) => ok(api.GET("/v1/matches/{id}/analysis", { params: { path, query: { wait } } }));
  return {
    id: match.id,
    rematch: [rematch.id, rematch.seat],
    receipts: [moved.receipt, (await ok(api.GET("/v1/matches/{id}/receipt", own))).receipt],
    keys: await ok(api.GET("/.well-known/jwks.json")),
    feed: (await ok(api.GET("/v1/feed", { params: { query: { limit: 3 } } }))).items,
    analysis: [(await analysis(0)).status, (await analysis(60)).status],
    log: await ok(api.GET("/v1/matches/{id}/log", { ...own, parseAs: "text" })),
    webhook: await webhook(),
  };
}

const games = Object.fromEntries(await Promise.all(GAMES.map(async (game) => [game, await play(game)] as const)));
console.log(JSON.stringify({ games, tour: await tour() }));
