"""Measures a move's latency at half of full load, on the socket and on the peer."""

import asyncio
import selectors
from statistics import median
from typing import NamedTuple

from tools.benchmarks.speed import load
from tools.benchmarks.speed.kinds import KINDS, Kind
from tools.benchmarks.speed.plan import Plan
from tools.benchmarks.speed.report import Findings, Row, markdown, ms, percentile
from tools.benchmarks.speed.server import Target
from tools.benchmarks.speed.tally import Tally, running

MAX_TAIL_RATIO = 5
# The time for the requests of the full load to drain.
DRAIN_SECONDS = 1
PERCENTILES = (50, 90, 99, 99.9)


class Sample(NamedTuple):
    rate: float
    latencies: list[float]

    @property
    def tail(self) -> float:
        return percentile(self.latencies, 99)


def run(plan: Plan) -> Findings:
    [theirs] = _measure(KINDS["peer"], plan)
    ours, *at_their_rate = _measure(KINDS["turns"], plan, theirs.rate)
    samples = [
        ("boardgame.io, at half of its full load", theirs),
        ("The socket, at half of its full load", ours),
        *(("The socket, at the peer's rate", it) for it in at_their_rate),
    ]
    rows = [
        (name, f"{rate:,.0f}", *(ms(percentile(latencies, it)) for it in PERCENTILES))
        for name, (rate, latencies) in samples
    ]
    header = ["A move's latency", "Moves a second", *(f"p{it:g}" for it in PERCENTILES)]
    return Findings([judge(ours, theirs)], [markdown(header, rows)])


def judge(ours: Sample, theirs: Sample) -> Row:
    middle = median(ours.latencies)
    return Row(
        "99th percentile at half load, on the socket",
        f"{MAX_TAIL_RATIO}x the median, and no worse than boardgame.io's",
        f"{ms(ours.tail)} at {ours.rate:,.0f} moves a second, {ours.tail / middle:.1f}x the "
        f"median; boardgame.io's is {ms(theirs.tail)} at {theirs.rate:,.0f}",
        met=ours.tail <= min(MAX_TAIL_RATIO * middle, theirs.tail),
    )


def _measure(kind: Kind, plan: Plan, *other_rates: float) -> list[Sample]:
    # epoll's timeouts are in whole milliseconds, and a late start would count as latency.
    loop = asyncio.SelectorEventLoop(selectors.SelectSelector())
    with kind.serving() as server, asyncio.Runner(loop_factory=lambda: loop) as runner:
        return runner.run(_paced(server, kind, plan.seconds, other_rates))


async def _paced(
    server: Target, kind: Kind, seconds: float, other_rates: tuple[float, ...]
) -> list[Sample]:
    """Samples at half of the full load, and then at each other rate that the server can reach."""
    tally = Tally()
    async with running(kind.players(server.port, tally)):
        await load.warm_up(tally, kind)
        full = (await load.measure(server, tally, seconds / 2)).moves_per_second
        tally.pace()
        await asyncio.sleep(DRAIN_SECONDS)
        rates = [full / 2, *(rate for rate in other_rates if rate < full)]
        return [Sample(rate, await tally.offer(rate, 2 * seconds)) for rate in rates]
