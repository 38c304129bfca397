"""What a load's players share: the count of their work, and the pace of their moves."""

import asyncio
import random
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from time import perf_counter
from typing import Any

from tools.benchmarks.errors import BenchmarkError

STALL_SECONDS = 120


class Tally:
    """Moves are made at once, or as Poisson arrivals after `pace`, whatever the server does."""

    def __init__(self) -> None:
        self.moves = 0
        """Acknowledged moves."""
        self.matches = 0
        """Finished matches."""
        self.moves_of_matches = 0
        self.live: set[str] = set()
        self._due: asyncio.Queue[float] | None = None
        self._latencies: list[float] = []

    def begin(self, match_id: str) -> None:
        self.live.add(match_id)

    def finish(self, match_id: str, moves: int) -> None:
        self.live.remove(match_id)
        self.matches += 1
        self.moves_of_matches += moves

    async def make(self, move: Callable[[], Awaitable[None]]) -> None:
        """Times a paced move from when it was due, so a stall counts against all that it delays."""
        due = await self._due.get() if self._due else None
        await move()
        self.moves += 1
        if due is not None:
            self._latencies.append(perf_counter() - due)

    def pace(self) -> None:
        """From now on, a move waits until `offer` makes it due."""
        self._due = asyncio.Queue()

    async def offer(self, rate: float, seconds: float) -> list[float]:
        """Returns the latencies of the moves that fell due."""
        assert self._due
        due = began = perf_counter()
        count, self._latencies = 0, []
        while (due := due + random.expovariate(rate)) < began + seconds:
            await asyncio.sleep(due - perf_counter())
            self._due.put_nowait(due)
            count += 1
        await until(lambda: len(self._latencies) == count, "the moves that were due")
        return self._latencies


@asynccontextmanager
async def running(players: Iterable[Coroutine[Any, Any, None]]) -> AsyncIterator[None]:
    """Runs the players during the block. If one fails, the block ends."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(player) for player in players]
        yield
        for task in tasks:
            task.cancel()


async def until(condition: Callable[[], bool], what: str) -> None:
    deadline = perf_counter() + STALL_SECONDS
    while not condition():
        if perf_counter() > deadline:
            raise BenchmarkError(f"waited {STALL_SECONDS} seconds for {what}")
        await asyncio.sleep(0.05)
