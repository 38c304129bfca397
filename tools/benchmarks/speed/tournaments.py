"""Measures whether a match, or a call, costs more in a tournament that is ten times as large."""

import asyncio
import http.client
import time
from collections.abc import Awaitable, Mapping
from contextlib import closing
from statistics import median
from typing import NamedTuple

from tests.support.processes import Server
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed import pairing, readers, store
from tools.benchmarks.speed.connection import HOST
from tools.benchmarks.speed.growth import MAX_RATIO
from tools.benchmarks.speed.plan import Plan
from tools.benchmarks.speed.report import Findings, Row, markdown, ms, progress
from tools.benchmarks.speed.server import Target, serving
from tools.benchmarks.speed.tally import until
from tools.benchmarks.speed.tournament_driver import Entered, Field, field_of

GROWTH = 10
WARM_UP_BOTS = 16
# A match that is resigned at once shows the tournament's own cost, which moves would hide.
PLAY = {"Played out": False, "Resigned at once": True}
ROLES = ("web", "quick worker", "store")
# Each call's path, and how often it is repeated after the first time.
CALLS = {
    "Get": ("", 20),
    "Standings": ("/standings", 20),
    "Standings as CSV": ("/standings?format=csv", 20),
    "A page of 20 matches": ("/matches?limit=20", 20),
    "Download": ("/logs", 1),
}


class Cost(NamedTuple):
    matches: int
    moves: int
    seconds: float
    cpu_by_role: Mapping[str, float]

    @property
    def cpu_per_match(self) -> float:
        return sum(self.cpu_by_role.values()) / self.matches

    def plus(self, other: "Cost") -> "Cost":
        cpu = {role: used + other.cpu_by_role[role] for role, used in self.cpu_by_role.items()}
        return Cost(
            self.matches + other.matches,
            self.moves + other.moves,
            self.seconds + other.seconds,
            cpu,
        )


class Size(NamedTuple):
    bots: int
    entered: Entered
    swiss: Cost
    without: Cost


def run(plan: Plan) -> Findings:
    few, many, found = plan.swiss_bots, GROWTH * plan.swiss_bots, {}
    readers.allow_open_files(many)
    for play, resigning in PLAY.items():
        with serving() as server:
            # The small one is played before and after the large one, so that drift cancels.
            warm_up, before, large, after = (
                asyncio.run(measure(server, bots, plan.swiss_rounds, resigning=resigning))
                for bots in (WARM_UP_BOTS, few, many, few)
            )
            swiss, without = before.swiss.plus(after.swiss), before.without.plus(after.without)
            found[play] = [before._replace(swiss=swiss, without=without), large]
            if not resigning:
                calls = _calls_table(server, warm_up, found[play])
    rows = [judge(play, *it) for play, it in found.items()]
    return Findings(rows, [_costs_table(found), calls, pairing.table(plan.paired_matches)])


def judge(play: str, small: Size, large: Size) -> Row:
    """More matches at once share more round trips, so it also compares with plain matches."""
    beside = [it.swiss.cpu_per_match / it.without.cpu_per_match for it in (large, small)]
    few, many = small.swiss.cpu_per_match, large.swiss.cpu_per_match
    return Row(
        f"CPU for a match in a Swiss of {large.bots} bots against {small.bots}, {play.lower()}",
        f"At most {MAX_RATIO}x, also relative to matches without a tournament",
        f"{many / few:.2f}x: {ms(many)} against {ms(few)}. "
        f"{beside[0]:.2f}x and {beside[1]:.2f}x that of a match without a tournament",
        met=max(many / few, beside[0] / beside[1]) <= MAX_RATIO,
    )


async def measure(server: Server, bots: int, rounds: int, *, resigning: bool) -> Size:
    progress(f"A Swiss of {bots} bots, and as many matches without it")
    async with field_of(server.port, bots, resigning=resigning) as field:
        entered = await field.enter_swiss(rounds)
        swiss = await _cost(server, field, field.play_tournament(entered.path), bots * rounds)
        without = await _cost(server, field, field.play_without_a_tournament(rounds), bots * rounds)
    return Size(bots, entered, swiss, without)


async def _cost(server: Server, field: Field, playing: Awaitable[None], matches: int) -> Cost:
    """Includes the work that follows the matches' ends, such as compacting their logs."""
    before, began = Target.of(server).cpu_seconds(), time.perf_counter()
    field.moves = 0
    field.ends.clear()
    await playing
    seconds = time.perf_counter() - began
    await until(lambda: set(field.ends.values()) == {2}, "both bots to learn of each end")
    if len(field.ends) != matches:
        raise BenchmarkError(f"{len(field.ends)} matches were played, and not {matches}")
    await asyncio.to_thread(store.settle, server)
    cpu = {role: used - before[role] for role, used in Target.of(server).cpu_seconds().items()}
    return Cost(matches, field.moves, seconds, cpu)


def _costs_table(found: Mapping[str, list[Size]]) -> str:
    rows = []
    for play, sizes in found.items():
        for size in sizes:
            for way, cost in (("Swiss", size.swiss), ("no tournament", size.without)):
                named = [cost.cpu_by_role[role] / cost.matches for role in ROLES]
                cpu = (*named, cost.cpu_per_match - sum(named), cost.cpu_per_match)
                counts = f"{cost.matches:,}", f"{cost.moves / cost.matches:.0f}"
                name = f"{play}, {size.bots} bots, {way}"
                rows.append((name, *counts, f"{cost.seconds:.1f} s", *map(ms, cpu)))
    roles = [*map(str.capitalize, ROLES), "Others", "In all"]
    return markdown(["CPU for a match", "Matches", "Moves in each", "Took", *roles], rows)


def _calls_table(server: Server, warm_up: Size, sizes: list[Size]) -> str:
    """Calls a new instance on the same store, so that the first call finds nothing cached."""
    options = ["--web-workers", "1", "--ai-workers", "0", "--redis-url", server.store_url]
    with (
        serving(options=options) as other,
        closing(http.client.HTTPConnection(HOST, other.port)) as connection,
    ):
        _time_calls(connection, warm_up.entered)
        timings = [_time_calls(connection, size.entered) for size in sizes]
    rows = [
        (name, *(ms(it) for times in timings for it in (times[name][0], median(times[name][1:]))))
        for name in timings[0]
    ]
    columns = [f"{size.bots} bots, {when}" for size in sizes for when in ("first", "later")]
    return markdown(["Call", *columns], rows)


def _time_calls(connection: http.client.HTTPConnection, entered: Entered) -> dict[str, list[float]]:
    def seconds(path: str) -> float:
        began = time.perf_counter()
        connection.request("GET", path)
        reply = connection.getresponse()
        content = reply.read()
        if reply.status != 200:
            raise BenchmarkError(f"{path} was answered {reply.status}: {content[:500]!r}")
        return time.perf_counter() - began

    return {"Enter": entered.seconds} | {
        name: [seconds(entered.path + route) for _ in range(1 + repeats)]
        for name, (route, repeats) in CALLS.items()
    }
