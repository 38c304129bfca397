import { insist } from "./request.js";

const known = new Map();

/** A game with its schemas, data and rules. It is fetched once. */
export async function getGame(id, signal) {
  if (!known.has(id)) known.set(id, await insist(`/games/${id}`, { signal }));
  return known.get(id);
}

export async function getGames(signal) {
  const { games } = await insist("/games", { signal });
  return Promise.all(games.map(({ id }) => getGame(id, signal)));
}
