"""Measures moves per second of server CPU, in rounds that alternate the kinds of load."""

import asyncio
from statistics import median
from typing import NamedTuple

from tools.benchmarks.speed import load
from tools.benchmarks.speed.kinds import KINDS
from tools.benchmarks.speed.load import Window
from tools.benchmarks.speed.plan import Plan
from tools.benchmarks.speed.report import Findings, Row, markdown, progress, spread


class Goal(NamedTuple):
    against: str
    target: float
    aim: float


GOALS = {
    "turns": Goal("peer", 1.25, 2),
    "entries": Goal("peer", 1, 1.5),
    "batch": Goal("peer", 2.5, 4),
    "seat": Goal("peer", 0.5, 0.75),
    "single": Goal("empty", 0.4, 0.55),
}
YARDSTICKS = {"peer": "boardgame.io", "empty": "an empty route"}

Rounds = dict[str, list[Window]]


def run(plan: Plan) -> Findings:
    rounds: Rounds = {kind: [] for kind in plan.kinds}
    for number in range(1, plan.rounds + 1):
        for kind, windows in rounds.items():
            windows.append(_measure(kind, plan))
            progress(
                f"Round {number}, {kind}: {windows[-1].moves_per_cpu_second:,.0f} a CPU-second"
            )
    return Findings(judge(rounds), [_rates(rounds), *_costs(rounds)])


def judge(rounds: Rounds) -> list[Row]:
    rows = []
    for kind, (against, target, aim) in GOALS.items():
        if ratios := _ratios(rounds, kind, against):
            ours, theirs = (_per_cpu_second(rounds[it]) for it in (kind, against))
            rows.append(
                Row(
                    KINDS[kind].name,
                    f"{target:g}x {YARDSTICKS[against]}; the aim is {aim:g}x",
                    f"{spread(ratios)}: {ours:,.0f} moves a CPU-second against {theirs:,.0f}",
                    met=median(ratios) >= target,
                    aim_met=median(ratios) >= aim,
                )
            )
    return rows


def _measure(kind: str, plan: Plan) -> Window:
    """Measures on a new server, so that no measurement pays for another's leftover work."""
    with KINDS[kind].serving() as server:
        if plan.show_pids:
            progress(", ".join(f"{role} {process.pid}" for role, process in server.processes()))
        return asyncio.run(load.full_load(server, KINDS[kind], plan.seconds))


def _ratios(rounds: Rounds, kind: str, against: str) -> list[float]:
    """Compares within each round, because the machine's speed drifts."""
    pairs = zip(rounds.get(kind, []), rounds.get(against, []), strict=False)
    return [ours.moves_per_cpu_second / theirs.moves_per_cpu_second for ours, theirs in pairs]


def _per_cpu_second(windows: list[Window]) -> float:
    return median(window.moves_per_cpu_second for window in windows)


def _rates(rounds: Rounds) -> str:
    header = ["", "Moves a CPU-second, by round", "Moves a second", "Moves a match"]
    rows = [
        (
            KINDS[kind].name,
            "; ".join(f"{window.moves_per_cpu_second:,.0f}" for window in windows),
            f"{median(window.moves_per_second for window in windows):,.0f}",
            f"{median(window.moves_per_match for window in windows):.0f}",
            f"{median(it.moves_per_second / it.moves_per_cpu_second for it in windows):.2f}",
            f"{median(window.driver_cores for window in windows):.2f}",
        )
        for kind, windows in rounds.items()
    ]
    return markdown([*header, "Server's cores", "Driver's cores"], rows)


def _costs(rounds: Rounds) -> list[str]:
    rows = [
        (
            KINDS[kind].name,
            *(f"{median(part):,.0f}" for part in zip(*map(_cost, rounds[kind]), strict=True)),
        )
        for kind in GOALS
        if kind in rounds
    ]
    header = ["CPU for a move, µs", "Web", "Store", "Workers and the rest", "All"]
    return [markdown(header, rows)] if rows else []


def _cost(window: Window) -> tuple[float, ...]:
    by_role = window.microseconds_by_role
    web, store, total = by_role["web"], by_role["store"], sum(by_role.values())
    return web, store, total - web - store, total
