import { requestWithRetry } from "./request.js";

const known = new Map();

/** Returns a game with its schemas, data and rules. Each game is fetched only once. */
export async function getGame(id, signal) {
  if (!known.has(id)) known.set(id, await requestWithRetry(`/games/${id}`, { signal }));
  return known.get(id);
}

export async function getGames(signal) {
  const { games } = await requestWithRetry("/games", { signal });
  return Promise.all(games.map(({ id }) => getGame(id, signal)));
}
