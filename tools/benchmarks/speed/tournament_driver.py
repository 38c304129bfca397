"""Registered bots, each on a socket, that join every invitation and play it."""

import asyncio
import random
import secrets
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, NamedTuple

from doubloon.games import Json
from doubloon.services.tournaments.progress import MAX_LIVE_MATCHES
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed.connection import Connection, connected
from tools.benchmarks.speed.paired_timing import timed
from tools.benchmarks.speed.table import WAIT_SECONDS
from tools.benchmarks.speed.tally import running
from tools.benchmarks.speed.websocket import Socket, upgraded

CONNECTIONS = 16
TERMS = {"game": "deep-sea", "turn_seconds": 60, "join_seconds": 60, "on_timeout": "forfeit"}


class Bot(NamedTuple):
    name: str
    key: str


class Entered(NamedTuple):
    path: str
    seconds: list[float]
    """What each entry took."""


class Field:
    """Its bots share a few connections for what a socket cannot do: to join and to resign."""

    def __init__(self, *, resigning: bool) -> None:
        self.bots: list[Bot] = []
        self.connections: asyncio.Queue[Connection] = asyncio.Queue()
        self.moves = 0
        self.ends = Counter[str]()
        """How many bots were told of each match's end."""
        self._resigning = resigning
        self._ended = defaultdict[str, asyncio.Event](asyncio.Event)

    async def post(self, path: str, body: Json | None, key: str | None, expect: int = 200) -> Any:
        async with self._connection() as connection:
            return await connection.post(path, body, key, expect)

    async def enter_swiss(self, rounds: int) -> Entered:
        terms = {"name": "Benchmark", "format": "swiss", "rounds": rounds, **TERMS}
        created = await self.post("/v1/tournaments", terms, self.bots[0].key, 201)
        path = f"/v1/tournaments/{created['id']}"
        return Entered(
            path, [await timed(self.post(f"{path}/entries", None, it.key)) for it in self.bots]
        )

    async def play_tournament(self, path: str) -> None:
        shown = await self.post(f"{path}/start", None, self.bots[0].key)
        while shown["status"] == "running":
            seq = shown["seq"]
            async with self._connection() as connection:
                shown = await connection.get(f"{path}?wait={WAIT_SECONDS}")
            if shown["seq"] == seq:
                raise BenchmarkError(f"{path} has stopped at entry {seq}")

    async def play_without_a_tournament(self, rounds: int) -> None:
        """Creates as many matches as a Swiss would, on the same terms and as many at once."""
        room = asyncio.Semaphore(MAX_LIVE_MATCHES)

        async def play_both_ways(pair: list[Bot]) -> None:
            for seated in (pair, pair[::-1]):
                terms = {"seats": [{"kind": "player", "name": it.name} for it in seated], **TERMS}
                async with room:
                    created = await self.post("/v1/matches", terms, None, 201)
                    await self._ended[created["id"]].wait()

        for _ in range(rounds):
            order = random.sample(self.bots, len(self.bots))
            await asyncio.gather(
                *(play_both_ways(order[i : i + 2]) for i in range(0, len(order), 2))
            )

    async def play(self, bot: Bot, socket: Socket) -> None:
        while True:
            push = await socket.next_push(("match", "invitation"))
            match = push["match"]
            path = f"/v1/matches/{match['id']}"
            if push["push"] == "invitation":
                await self.post(f"{path}/join", None, bot.key)
            elif match["status"] != "playing":
                self.note_end(match)
            elif self._resigning:
                await self.post(f"{path}/resign", None, bot.key)
            else:
                move = random.choice(match["legal_moves"])
                await socket.request("move", match=match["id"], move=move, seq=match["seq"])
                self.moves += 1

    def note_end(self, match: Json) -> None:
        """Raises for a match that was not played, as it would lighten the load unnoticed."""
        if match["status"] != "finished" or "forfeited" in match["result"]:
            raise BenchmarkError(f"a match was not played: {match}")
        self.ends[match["id"]] += 1
        self._ended[match["id"]].set()

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[Connection]:
        connection = await self.connections.get()
        yield connection
        self.connections.put_nowait(connection)


@asynccontextmanager
async def field_of(port: int, bots: int, *, resigning: bool) -> AsyncIterator[Field]:
    """With `resigning`, a bot resigns at its first turn. Otherwise it moves at random."""
    field, players = Field(resigning=resigning), []
    async with AsyncExitStack() as stack:
        for _ in range(CONNECTIONS):
            field.connections.put_nowait(await stack.enter_async_context(connected(port)))
        for _ in range(bots):
            bot = Bot(f"bot-{secrets.token_hex(6)}", secrets.token_hex(20))
            await field.post("/v1/players", bot._asdict(), None, 201)
            socket = await stack.enter_async_context(upgraded(Socket(port), port))
            await socket.request("authenticate", key=bot.key)
            await socket.request("follow_mine")
            field.bots.append(bot)
            players.append((bot, socket))
        async with running(field.play(*it) for it in players):
            yield field
