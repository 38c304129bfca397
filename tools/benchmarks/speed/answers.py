"""Measures how soon an idle server's AI answers."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from statistics import median
from typing import NamedTuple

from tests.support.client import GUEST
from tests.support.processes import Server
from tools.benchmarks.speed import store
from tools.benchmarks.speed.connection import Connection, connected
from tools.benchmarks.speed.paired_timing import timed
from tools.benchmarks.speed.plan import Plan
from tools.benchmarks.speed.report import Findings, Row, markdown, ms
from tools.benchmarks.speed.server import serving
from tools.benchmarks.speed.table import DEEP_SEA, Table

MAX_ANSWER_RATIO = 10
PAUSE_SECONDS = 3


class Answers(NamedTuple):
    moves: list[float]
    """The latencies of the moves that gave the AI its turn."""
    answers: list[float]

    @property
    def ratio(self) -> float:
        return median(self.answers) / median(self.moves)


def run(plan: Plan) -> Findings:
    with serving() as server:
        answers = asyncio.run(_all_answers(server, plan))
    return Findings([judge(answers)], [_table(answers)])


def judge(answers: dict[str, Answers]) -> Row:
    return Row(
        "From a move's reply to a `casual` AI's answer reaching the client, idle server",
        f"Median at most {MAX_ANSWER_RATIO}x a move's own latency",
        "; ".join(f"{found.ratio:.1f}x {when}" for when, found in answers.items()),
        met=all(found.ratio <= MAX_ANSWER_RATIO for found in answers.values()),
    )


async def _all_answers(server: Server, plan: Plan) -> dict[str, Answers]:
    async def last_job() -> None:
        store.await_last_job(server)

    pause = partial(asyncio.sleep, PAUSE_SECONDS)
    async with connected(server.port) as connection:
        return {
            "back to back": await time_answers(connection, plan.samples),
            f"after {PAUSE_SECONDS} s": await time_answers(connection, plan.paused_answers, pause),
            "with no job running": await time_answers(connection, plan.cold_answers, last_job),
        }


async def time_answers(
    connection: Connection,
    count: int,
    pause: Callable[[], Awaitable[None]] | None = None,
    level: str = "casual",
) -> Answers:
    """Times an AI's answers, each by a long poll sent as soon as the move's reply arrives."""
    terms = DEEP_SEA | {"seats": [GUEST, {"kind": "ai", "level": level}]}
    found, table = Answers([], []), await Table.create(connection, terms)
    while len(found.answers) < count:
        if table.finished:
            table = await Table.create(connection, terms)
        elif table.match["turn"] != 0:
            await table.await_next_entry(connection)
        elif (
            table.match["state"]["phase"] != "search" or table.match["state"]["divers"][1]["aboard"]
        ):
            await table.move(connection)
        else:
            if pause:
                await pause()
            own = await timed(table.move(connection))
            # The AI is not to move if the move has ended the dive.
            if table.match["turn"] == 1:
                found.answers.append(await timed(table.await_next_entry(connection)))
                found.moves.append(own)
    return found


def _table(answers: dict[str, Answers]) -> str:
    rows = [
        (
            when.capitalize(),
            len(it.moves),
            ms(median(it.moves)),
            ms(median(it.answers)),
            ms(max(it.answers)),
        )
        for when, it in answers.items()
    ]
    return markdown(["AI's answers", "Samples", "Move, median", "Answer, median", "Slowest"], rows)
