// Deep Sea Adventure for boardgame.io: the same decisions per match as ours.
const { INVALID_MOVE, PlayerView } = require("boardgame.io/core");

function resetDive(G) {
  G.air = 25;
  G.divers.forEach((d) => Object.assign(d, { depth: 0, up: false, safe: false, carrying: [] }));
}

function endDive(G, events) {
  const lost = G.divers.filter((d) => !d.safe).sort((a, b) => b.depth - a.depth)
    .flatMap((d) => d.carrying.flat());
  G.path = G.path.filter((space) => space.length);
  for (let i = 0; i < lost.length; i += 3) G.path.push(lost.slice(i, i + 3));
  G.dive += 1;
  if (G.dive > 3 || !G.path.length) events.endGame({ scores: G.divers.map((d) => d.score) });
  else resetDive(G);
}

function endTurn(G, seat, events) {
  G.step = "swim";
  if (G.air <= 0 || G.divers.every((d) => d.safe)) endDive(G, events);
  let next = seat;
  do next = (next + 1) % G.divers.length; while (G.divers[next].safe && next !== seat);
  events.endTurn({ next: String(next) });
}

function swim({ G, ctx, random, events }, up) {
  if (G.step !== "swim") return INVALID_MOVE;
  const seat = Number(ctx.currentPlayer);
  const me = G.divers[seat];
  G.air -= me.carrying.length;
  me.up = me.up || (up && me.depth > 0);
  let steps = random.Die(3) + random.Die(3) - me.carrying.length;
  const taken = (depth) => G.divers.some((d) => d !== me && d.depth === depth);
  for (let at = me.depth; steps > 0;) {
    at += me.up ? -1 : 1;
    if (at > G.path.length) break;
    if (at === 0) { me.depth = 0; me.safe = true; break; }
    if (!taken(at)) { me.depth = at; steps -= 1; }
  }
  if (me.safe) me.score += me.carrying.flat().reduce((sum, c) => sum + G.secret[c.id], 0);
  if (me.depth === 0) endTurn(G, seat, events);
  else G.step = "search";
}

function search({ G, ctx, events }, take) {
  if (G.step !== "search") return INVALID_MOVE;
  const seat = Number(ctx.currentPlayer);
  const me = G.divers[seat];
  if (take && G.path[me.depth - 1].length) me.carrying.push(G.path[me.depth - 1].splice(0));
  endTurn(G, seat, events);
}

exports.DeepSea = {
  name: "deep-sea",
  disableUndo: true,
  playerView: PlayerView.STRIP_SECRETS,
  setup({ ctx, random }) {
    const secret = [0, 1, 2, 3].flatMap((level) =>
      random.Shuffle([0, 0, 1, 1, 2, 2, 3, 3].map((v) => v + 4 * level)));
    const G = {
      secret, dive: 1, step: "swim",
      path: secret.map((_, id) => [{ id, level: 1 + (id >> 3) }]),
      divers: Array.from({ length: ctx.numPlayers }, () => ({ score: 0 })),
    };
    resetDive(G);
    return G;
  },
  moves: { swim: { move: swim, client: false }, search: { move: search, client: false } },
};
