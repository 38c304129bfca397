"""Measures whether a request costs more in a long log, or among many stored matches."""

import asyncio
import random
from collections import defaultdict
from collections.abc import Mapping
from statistics import median

from doubloon.games import Json
from tests.support.client import GUEST
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed import store
from tools.benchmarks.speed.connection import Connection, connected
from tools.benchmarks.speed.paired_timing import Times, time_moves, time_pages, timed
from tools.benchmarks.speed.plan import Plan
from tools.benchmarks.speed.report import Findings, Row, markdown, ms, progress
from tools.benchmarks.speed.server import serving
from tools.benchmarks.speed.table import SEATS, Table

MAX_RATIO = 1.2
SHORT_LOG = 20
TIMED_IN_SHORT_LOG = 20
PAGE = 20
# Deep Sea cannot last this long. Here, travellers who turn no token play until the last round.
ENDLESS = {"game": "star-of-africa", "seats": [GUEST] * SEATS, "options": {"max_rounds": 1000}}
LAND_MOVE_TYPES = {"start", "travel", "go", "end_turn"}

ByType = Mapping[str, list[float]]


def run(plan: Plan) -> Findings:
    with serving() as server:
        short, long = asyncio.run(_time_logs(server.port, plan))
    with serving() as few, serving() as many:
        progress(f"Storing {plan.many_stored:,} matches")
        for server, count in ((few, plan.few_stored), (many, plan.many_stored)):
            store.fill(server, count)
            store.settle(server)
        counts = store.stored_matches(few), store.stored_matches(many)
        pages = asyncio.run(time_pages(few, many, plan.samples, PAGE))
        moves = asyncio.run(time_moves(few, many, 2 * plan.samples))
    by_type = [
        (f"`{kind}`", len(short[kind]), ms(median(short[kind])), len(times), ms(median(times)))
        for kind, times in long.items()
        if kind in short
    ]
    medians = [
        (name, len(times[0]), *(ms(median(side)) for side in times))
        for name, times in (("A move", moves), (f"A page of {PAGE}", pages))
    ]
    logs = ["Samples", f"From entry {SHORT_LOG}", "Samples", f"From entry {plan.long_log:,}"]
    return Findings(
        [judge_logs(short, long, plan.long_log), judge_stored(moves, pages, *counts)],
        [
            markdown(["Star of Africa, median", *logs], by_type),
            markdown(["Median", "Samples", *(f"{count:,} stored" for count in counts)], medians),
        ],
    )


def judge_logs(short: ByType, long: ByType, entry: int) -> Row:
    """Weights both sides by the same mix of move types, because the types differ in cost."""
    weights = {kind: len(times) for kind, times in long.items() if kind in short}
    early, late = (
        sum(weight * median(side[kind]) for kind, weight in weights.items()) / sum(weights.values())
        for side in (short, long)
    )
    return Row(
        f"A move at entry {entry:,} against one at entry {SHORT_LOG}, cached",
        f"At most {MAX_RATIO}x",
        f"{late / early:.2f}x: {ms(late)} against {ms(early)}",
        met=late / early <= MAX_RATIO,
    )


def judge_stored(moves: Times, pages: Times, few: int, many: int) -> Row:
    move, page = (median(later) / median(earlier) for earlier, later in (moves, pages))
    return Row(
        f"A move, and a page of the match list, with {many:,} stored matches against {few:,}",
        f"At most {MAX_RATIO}x",
        f"A move {move:.2f}x, a page {page:.2f}x",
        met=max(move, page) <= MAX_RATIO,
    )


async def _time_logs(port: int, plan: Plan) -> tuple[ByType, ByType]:
    """Uses one connection, so that every request is served from the same process's cache."""
    times: tuple[defaultdict[str, list[float]], ...] = defaultdict(list), defaultdict(list)
    async with connected(port) as connection:
        long = await _play_to_entry(connection, plan.long_log)
        for _ in range(plan.samples // TIMED_IN_SHORT_LOG):
            sides = list(
                zip((await _play_to_entry(connection, SHORT_LOG), long), times, strict=True)
            )
            for _ in range(TIMED_IN_SHORT_LOG):
                for table, by_type in random.sample(sides, 2):
                    move = _land_move(table)
                    by_type[move["type"]].append(await timed(table.move(connection, move)))
    return dict(times[0]), dict(times[1])


async def _play_to_entry(connection: Connection, entry: int) -> Table:
    table = await Table.create(connection, ENDLESS)
    while table.match["seq"] + 1 < entry:
        await table.move(connection, _land_move(table))
    return table


def _land_move(table: Table) -> Json:
    legal: list[Json] = table.match["legal_moves"]
    if moves := [it for it in legal if it["type"] in LAND_MOVE_TYPES and it.get("by") != "sea"]:
        return random.choice(moves)
    raise BenchmarkError(f"{table.path} cannot go on by land at seq {table.match['seq']}: {legal}")
