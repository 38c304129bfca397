// Compiled and never run: what the types must allow, and what they must refuse.
import createClient from "openapi-fetch";
import type { components, paths } from "./doubloon";

type Schemas = components["schemas"];
const api = createClient<paths>();
const seats: Schemas["NewSeat"][] = [{ kind: "guest" }, { kind: "ai" }];

export const terms: Schemas["NewMatch"][] = [
  { game: "star-of-africa", seats, options: { max_rounds: 50 } },
  { game: "deep-sea", seats, options: {} },
  // @ts-expect-error
  { game: "vigo", seats, options: { must_carry_to_turn: true } },
  // @ts-expect-error
  { game: "deep-sea", seats, options: { max_rounds: 50 } },
  // @ts-expect-error
  { game: "vigo", seats: [{ kind: "player" }, { kind: "ai" }] },
];

export async function create(match: Schemas["Match"]) {
  await api.POST("/v1/matches", { body: { game: match.game, seats: match.seats } });
  if (match.game === "star-of-africa") {
    await api.POST("/v1/matches", { body: { game: match.game, seats, options: match.options } });
  }
  // @ts-expect-error
  await api.POST("/v1/matches", { body: { game: "vigo", seats, options: { must_carry_to_turn: true } } });
}

export function air(
  match: Schemas["Match" | "CreatedMatch" | "JoinedMatch" | "ChangedMatch"] | Schemas["Turns"]["matches"][0],
): number | undefined {
  if (match.game === "vigo") {
    // @ts-expect-error
    match.state.air;
    // @ts-expect-error
    match.legal_moves[0].type === "roll";
  }
  return match.game === "deep-sea" ? match.state.air : undefined;
}

export function round(match: Schemas["ChangedMatch"]): number | undefined {
  if (match.game !== "sunken-city") return undefined;
  const event = match.entries[0].events[0];
  // @ts-expect-error
  event.type === "air_used";
  return event.type === "turn_started" ? event.round : undefined;
}

export async function logged(id: string): Promise<number | undefined> {
  const { data } = await api.GET("/v1/matches/{id}/events", { params: { path: { id } } });
  const event = data?.entries[0].events[0];
  if (event?.type === "turn_started") return event.seat;
  return event?.type === "air_used" ? event.air : undefined;
}

export function answer(push: Schemas["SocketPush"]): Schemas["SocketRequest"] | undefined {
  if (push.push !== "match" || push.match.game !== "deep-sea") return undefined;
  return { op: "move", id: push.match.state.air, match: push.match.id, move: push.match.legal_moves[0] };
}

export function seat(event: Schemas["WebhookEvent"]): number {
  return event.data.seat;
}
