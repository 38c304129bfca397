"""Three ways to play whole matches of Deep Sea Adventure as fast as the server answers."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from tools.benchmarks.speed.connection import BenchmarkError, Connection, connected
from tools.benchmarks.speed.table import SEATS, WAIT_SECONDS, Table

TABLES = 64
BOTS = 4
MATCHES_PER_BOT = 64
MOVES_PER_MATCH = 100


@dataclass
class Tally:
    moves: int = 0
    """Acknowledged moves."""
    matches: int = 0
    """Finished matches."""
    moves_of_matches: int = 0

    def finish(self, moves: int) -> None:
        self.matches += 1
        self.moves_of_matches += moves


async def play_match(connection: Connection, tally: Tally) -> Table:
    table = await Table.create(connection)
    while not table.finished:
        await table.move(connection)
        tally.moves += 1
        await table.await_scoring(connection)
    tally.finish(table.moves)
    return table


async def play_singly(port: int, tally: Tally) -> None:
    """Plays on one connection, with one move in each request."""
    async with connected(port) as connection:
        while True:
            await play_match(connection, tally)


async def play_in_batches(port: int, tally: Tally, matches: int = MATCHES_PER_BOT) -> None:
    async with connected(port) as connection:
        await send_batches(connection, tally, matches)


async def send_batches(connection: Connection, tally: Tally, matches: int) -> None:
    """Plays in batches. A match that awaits scoring skips one, so that it delays no other."""
    tables: list[Table] = []
    for batch in count():
        # Starts are staggered, because matches that begin together also end together, and would
        # skew a measurement.
        if len(tables) < matches and len(tables) <= matches * batch / MOVES_PER_MATCH:
            tables.append(await Table.create(connection))
        waiting = [table for table in tables if not table.playing]
        if ready := [table for table in tables if table.playing]:
            await move_all(connection, ready)
            tally.moves += len(ready)
        for table in waiting:
            await table.await_scoring(connection)
            if table.finished:
                tally.finish(table.moves)
                tables[tables.index(table)] = await Table.create(connection)


async def move_all(connection: Connection, tables: list[Table]) -> None:
    moves = [{"match": it.match["id"], "token": it.token, **it.choice()} for it in tables]
    reply = await connection.post("/v1/moves", {"moves": moves})
    for table, result in zip(tables, reply["results"], strict=True):
        if result["status"] != 200:
            raise BenchmarkError(f"a move in a batch was answered {result}")
        table.moved(result["match"])


async def play_by_seat(port: int, tally: Tally) -> None:
    """Plays with a connection for each seat, on which every request waits for that seat's turn."""
    async with AsyncExitStack() as stack:
        connections = [await stack.enter_async_context(connected(port)) for _ in range(SEATS)]
        while True:
            created = (await Table.create(connections[0])).match
            views = [Table(created) for _ in connections]
            async with asyncio.TaskGroup() as seats:
                for seat, connection in enumerate(connections):
                    seats.create_task(_play_seat(connection, views[seat], seat, tally))
            tally.finish(sum(view.moves for view in views))


async def _play_seat(connection: Connection, table: Table, seat: int, tally: Tally) -> None:
    token, wait = table.tokens[seat], f"?wait={WAIT_SECONDS}"
    while not table.finished:
        if table.match["turn"] == seat:
            table.moved(await connection.post(f"{table.path}/moves{wait}", table.choice(), token))
            tally.moves += 1
        else:
            table.read(await connection.get(table.path + wait, token))


class Driver(NamedTuple):
    play: Callable[[int, Tally], Coroutine[Any, Any, None]]
    copies: int
    matches_at_once: int

    def players(self, port: int, tally: Tally) -> list[Coroutine[Any, Any, None]]:
        return [self.play(port, tally) for _ in range(self.copies)]


DRIVERS = {
    "single": Driver(play_singly, TABLES, TABLES),
    "batch": Driver(play_in_batches, BOTS, BOTS * MATCHES_PER_BOT),
    "seat": Driver(play_by_seat, TABLES, TABLES),
}


@asynccontextmanager
async def running(players: Iterable[Coroutine[Any, Any, None]]) -> AsyncIterator[None]:
    """Runs the players during the block. If one fails, the block ends."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(player) for player in players]
        yield
        for task in tasks:
            task.cancel()


async def until(condition: Callable[[], bool]) -> None:
    while not condition():
        await asyncio.sleep(0.05)
