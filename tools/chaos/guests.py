"""Clients that create matches and play their guests' seats."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from doubloon.games import Json, current_games
from tools.chaos.caller import Caller, WrongAnswerError
from tools.chaos.crowd import Crowd
from tools.chaos.mover import Mover, Turn

GUEST, OPEN = {"kind": "guest"}, {"kind": "open"}
RANDOM, CASUAL, EXPERT = ({"kind": "ai", "level": it} for it in ("random", "casual", "expert"))
OPPONENTS = ([GUEST], [GUEST], [OPEN], [GUEST, GUEST], [RANDOM], [CASUAL], [GUEST, RANDOM])
# A batch costs least for each move, as long as few of its matches have to be read again.
OPPONENTS_IN_BATCHES = (*[[GUEST]] * 10, *OPPONENTS)
OPTIONS = {"star-of-africa": {"max_rounds": 40}}
RACED = 0.1
MATCHES_PER_BATCH = 24
# The expert would take a whole core from a guest who answered at once.
PONDERING_SECONDS = 0.2
DESERTING_SECONDS = 5


@dataclass
class Table:
    match: Json
    tokens: list[str | None]

    @property
    def over(self) -> bool:
        return self.match["status"] in ("finished", "aborted")

    @property
    def turn(self) -> Turn | None:
        seat = self.match["turn"]
        if seat is None or self.match["seats"][seat].get("resigned"):
            return None
        token = self.tokens[seat]
        return Turn(self.match, token) if token else None

    async def read(self, caller: Caller, wait: int = 0) -> Json:
        query = f"?after={self.match['seq']}&wait={wait}" if wait else ""
        return (await caller.call(f"GET /v1/matches/{self.match['id']}{query}")).json


async def play_singly(crowd: Crowd, caller: Caller) -> None:
    while not crowd.leaving:
        with suppress(WrongAnswerError):
            await _play_out(crowd, caller, await _sit_down(crowd, caller, OPPONENTS))


async def play_experts(crowd: Crowd, caller: Caller) -> None:
    while not crowd.leaving:
        with suppress(WrongAnswerError):
            table = await _sit_down(crowd, caller, [[EXPERT]])
            await _play_out(crowd, caller, table, PONDERING_SECONDS)


async def play_in_batches(crowd: Crowd, caller: Caller) -> None:
    mover, tables = Mover(caller), list[Table]()
    while tables or not crowd.leaving:
        turns, moved = [turn for table in tables if (turn := table.turn)], {}
        with suppress(WrongAnswerError):
            moved = await mover.batch(turns, crowd.is_tired_of)
            if len(tables) < MATCHES_PER_BATCH and not crowd.leaving:
                tables.append(await _sit_down(crowd, caller, OPPONENTS_IN_BATCHES))
        for table in list(tables):
            try:
                table.match = moved.get(table.match["id"]) or await table.read(caller)
            except WrongAnswerError:
                tables.remove(table)
        tables = [table for table in tables if not table.over]
        if not moved:
            await caller.back_off()


async def desert(crowd: Crowd, caller: Caller) -> None:
    """Leaves its matches to the clock, and others to AIs alone."""
    while not crowd.leaving:
        with suppress(WrongAnswerError):
            await _sit_down(crowd, caller, [[RANDOM]], turn_seconds=1)
            await create(caller, "deep-sea", [RANDOM, CASUAL])
        await asyncio.sleep(DESERTING_SECONDS)


async def create(caller: Caller, game: str, seats: list[Json], **terms: int) -> Table:
    body = {"game": game, "seats": seats, "options": OPTIONS.get(game, {}), **terms}
    once = {"Idempotency-Key": caller.unique()}
    match = (await caller.call("POST /v1/matches", body, expect=(201,), headers=once)).json
    caller.record.created.add(match["id"])
    return Table(match, match["tokens"])


async def _sit_down(
    crowd: Crowd, caller: Caller, choices: Sequence[Sequence[Json]], **terms: int
) -> Table:
    rng = caller.rng
    seats = [GUEST, *rng.choice(choices)]
    rng.shuffle(seats)
    table = await create(caller, rng.choice(list(current_games())), seats, **terms)
    crowd.maybe_follow(table.match["id"], rng)
    if OPEN in seats:
        token = table.tokens[seats.index(OPEN)] = caller.unique()
        joining = f"POST /v1/matches/{table.match['id']}/join"
        table.match = (await caller.call(joining, {"token": token})).json
    return table


async def _play_out(crowd: Crowd, caller: Caller, table: Table, pondering: float = 0) -> None:
    mover = Mover(caller)
    alone = sum(map(bool, table.tokens)) == 1
    while not table.over:
        moved = None
        if turn := table.turn:
            await asyncio.sleep(0 if crowd.leaving else pondering)
            if crowd.is_tired_of(turn.match):
                await mover.resign(turn)
            elif caller.rng.random() < RACED:
                moved = await mover.race(turn)
            else:
                moved = await mover.move(turn, wait=int(alone))
        table.match = moved or await table.read(caller, wait=1)
