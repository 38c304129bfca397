// Prints the report that reports.py describes.
import * as api from "./doubloon/index.js";
import { BASE, GAMES } from "./settings.js";

const seats: api.NewSeat[] = [{ kind: "guest", name: "Ada" }, { kind: "guest" }];
const matches = new api.MatchesApi(settings());
const logs = new api.LogsApi(settings());

function settings(token: string | null = null) {
  return new api.Configuration({ basePath: BASE, accessToken: token ?? undefined });
}

async function play(game: api.Match["game"]) {
  const created = await matches.createMatch({ newMatch: { game, seats, seed: "generated" } });
  const id = created.id;
  let match: api.Match = created;
  while (match.status !== "finished") {
    const seq: number = match.seq;
    if (match.turn === null) {
      match = await matches.getMatch({ id, after: seq, wait: 30 });
    } else {
      const move: api.Move = match.legalMoves[(seq * 7919) % match.legalMoves.length];
      const playing: api.PlayingApi = new api.PlayingApi(settings(created.tokens[match.turn]));
      match = await playing.makeMove({ id, newMove: { move, seq } });
    }
  }
  const entries: api.Entry[] = [];
  while (entries.length <= match.seq) {
    const page = await logs.getEvents({ id, after: entries.length - 1 });
    if (!page) throw new Error("The page is empty.");
    entries.push(...page.entries);
  }
  const again = await matches.createMatch({ newMatch: { game, seats: match.seats } });
  return {
    match: api.MatchToJSON(await matches.getMatch({ id })),
    entries: entries.map(api.EntryToJSON),
    seats: again.seats.map(api.SeatToJSON),
  };
}

async function webhook() {
  const { key } = await new api.PlayersApi(settings()).registerPlayer({ newPlayer: { name: "Ada" } });
  const webhooks = new api.WebhooksApi(settings(key));
  const { secret } = await webhooks.setWebhook({ newWebhook: { url: `${BASE}/healthz`, events: ["ended"] } });
  const { url, events } = await webhooks.getWebhook();
  await webhooks.deleteWebhook();
  const gone = await webhooks.getWebhook().catch((error: api.ResponseError) => error.response.status);
  return [url, ...events, secret.slice(0, 6), gone];
}

async function tour() {
  const { id, tokens, legalMoves } = await matches.createMatch({ newMatch: { game: GAMES[0], seats } });
  const playing = new api.PlayingApi(settings(tokens[0]));
  const receipts = new api.ReceiptsApi(settings());
  const moved = await playing.makeMove({ id, newMove: { move: legalMoves[0] }, receipt: true });
  await playing.resignMatch({ id });
  const rematch = await playing.rematch({ id });
  const analysis = (wait: number) => new api.AnalysisApi(settings()).getAnalysis({ id, wait });
  return {
    id,
    rematch: [rematch.id, rematch.seat],
    receipts: [moved.receipt, (await receipts.getReceipt({ id })).receipt],
    keys: await receipts.getPublicKeys(),
    feed: (await new api.FeedApi(settings()).getFeed({ limit: 3 })).items,
    analysis: [(await analysis(0)).status, (await analysis(60)).status],
    log: await logs.getLog({ id }),
    webhook: await webhook(),
  };
}

const games = Object.fromEntries(await Promise.all(GAMES.map(async (game) => [game, await play(game)] as const)));
console.log(JSON.stringify({ games, tour: await tour() }));
