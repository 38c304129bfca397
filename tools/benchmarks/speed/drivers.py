"""Three ways to play whole matches of Deep Sea Adventure over REST, flat out."""

import asyncio
from contextlib import AsyncExitStack
from itertools import count

from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed.connection import Connection, connected
from tools.benchmarks.speed.table import SEATS, WAIT_SECONDS, Table
from tools.benchmarks.speed.tally import Tally

BOTS = 4
MATCHES_PER_BOT = 64
MOVES_PER_MATCH = 100


async def begin_match(connection: Connection, tally: Tally) -> Table:
    table = await Table.create(connection)
    tally.begin(table.match["id"])
    return table


async def play_match(connection: Connection, tally: Tally) -> Table:
    table = await begin_match(connection, tally)
    while not table.finished:
        await table.move(connection)
        tally.moves += 1
        await table.await_scoring(connection)
    tally.finish(table.match["id"], table.moves)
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
            tables.append(await begin_match(connection, tally))
        waiting = [table for table in tables if not table.playing]
        if ready := [table for table in tables if table.playing]:
            await move_all(connection, ready)
            tally.moves += len(ready)
        for table in waiting:
            await table.await_scoring(connection)
            if table.finished:
                tally.finish(table.match["id"], table.moves)
                tables[tables.index(table)] = await begin_match(connection, tally)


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
            created = (await begin_match(connections[0], tally)).match
            views = [Table(created) for _ in connections]
            async with asyncio.TaskGroup() as seats:
                for seat, connection in enumerate(connections):
                    seats.create_task(_play_seat(connection, views[seat], seat, tally))
            tally.finish(created["id"], sum(view.moves for view in views))


async def _play_seat(connection: Connection, table: Table, seat: int, tally: Tally) -> None:
    token, wait = table.tokens[seat], f"?wait={WAIT_SECONDS}"
    while not table.finished:
        if table.match["turn"] == seat:
            table.moved(await connection.post(f"{table.path}/moves{wait}", table.choice(), token))
            tally.moves += 1
        else:
            table.read(await connection.get(table.path + wait, token))
