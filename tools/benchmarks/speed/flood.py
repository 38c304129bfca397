"""Measures how soon an AI answers one user while another address floods it with AI matches."""

import asyncio
from statistics import median

from doubloon.games import Json
from tests.support.client import GUEST
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed.answers import time_answers
from tools.benchmarks.speed.connection import connected
from tools.benchmarks.speed.plan import Plan
from tools.benchmarks.speed.report import Findings, Row, markdown, ms, percentile
from tools.benchmarks.speed.server import serving
from tools.benchmarks.speed.table import SEATS, Table

MAX_SLOWDOWN = 5
LEVELS = ("casual", "expert")
FLOODS: dict[str, Json] = {
    **{it: {"game": "vigo", "seats": [{"kind": "ai", "level": it}] * SEATS} for it in LEVELS},
    # Nobody moves in these matches, so an AI plays every turn when its clock runs out.
    "clocks": {"game": "vigo", "seats": [GUEST] * SEATS, "turn_seconds": 1},
}
FLOODER = "127.0.0.2"

Times = dict[str, list[float]]
"""Answer times, by the level of the AI that answered."""


def run(plan: Plan) -> Findings:
    rows, slowdowns = [], []
    for flooding in FLOODS:
        with serving() as server:
            idle, flooded = asyncio.run(_before_and_during(server.port, flooding, plan))
        for level in LEVELS:
            slowdowns.append(median(flooded[level]) / median(idle[level]))
            times = median(idle[level]), median(flooded[level]), percentile(flooded[level], 99)
            rows.append((flooding, level, *map(ms, times), f"{slowdowns[-1]:.1f}x"))
    verdict = Row(
        f"An AI's answer beside another address's {plan.flood_matches:,} matches of AIs",
        f"Median at most {MAX_SLOWDOWN}x an idle server's",
        f"{min(slowdowns):.1f}x to {max(slowdowns):.1f}x",
        met=max(slowdowns) <= MAX_SLOWDOWN,
    )
    header = ["Flood", "Opponent", "Idle, median", "Flooded, median", "Flooded, p99", "Ratio"]
    return Findings([verdict], [markdown(header, rows)])


async def _before_and_during(port: int, flooding: str, plan: Plan) -> tuple[Times, Times]:
    async with connected(port) as user, connected(port, FLOODER) as flooder:

        async def answers() -> Times:
            return {
                it: (await time_answers(user, plan.flood_samples, level=it)).answers
                for it in LEVELS
            }

        idle = await answers()
        flood = [await Table.create(flooder, FLOODS[flooding]) for _ in range(plan.flood_matches)]
        # A flood of missed deadlines begins only once the clocks have run out.
        await user.get(f"{flood[0].path}?after=0&wait=30")
        flooded = await answers()
        first, last = [await user.get(table.path) for table in (flood[0], flood[-1])]
    if not first["seq"] or last["status"] == "finished":
        raise BenchmarkError("the flood was not under way for the whole measurement")
    return idle, flooded
