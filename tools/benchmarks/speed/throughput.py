"""Measures moves per second of server CPU, in rounds that alternate the peer and Doubloon."""

import asyncio
from statistics import median

from tools.benchmarks.speed import load, peer
from tools.benchmarks.speed.drivers import DRIVERS
from tools.benchmarks.speed.load import Window
from tools.benchmarks.speed.plan import Plan
from tools.benchmarks.speed.report import Findings, Row, markdown, progress, spread
from tools.benchmarks.speed.server import processes, serving

NAMES = {
    "peer": "boardgame.io",
    "single": "One move a request",
    "batch": "`POST /v1/moves`",
    "seat": "A connection a seat, with `wait`",
}
# By kind: the name of the measure, its target and its aim.
TARGETS = {
    "single": ("Moves per server CPU-second, one move a request", 1.0, 1.5),
    "batch": ("The same through `POST /v1/moves`", 3.0, 8.0),
}

Rounds = dict[str, list[Window]]


def run(plan: Plan) -> Findings:
    rounds: Rounds = {kind: [] for kind in plan.kinds}
    for number in range(1, plan.rounds + 1):
        for kind, windows in rounds.items():
            if kind == "seat" and number > plan.seat_rounds:
                continue
            windows.append(_measure(kind, plan))
            progress(
                f"Round {number}, {kind}: {windows[-1].moves_per_cpu_second:,.0f} a CPU-second"
            )
    return Findings(judge(rounds), [_rates(rounds), *_costs(rounds)])


def judge(rounds: Rounds) -> list[Row]:
    rows = []
    for kind, (measure, target, aim) in TARGETS.items():
        if ratios := _ratios(rounds, kind):
            ours, theirs = (_per_cpu_second(rounds[it]) for it in (kind, "peer"))
            rows.append(
                Row(
                    measure,
                    f"At least {target:g}x the peer; the aim is {aim:g}x",
                    f"{spread(ratios)}: {ours:,.0f} against {theirs:,.0f}",
                    met=median(ratios) >= target,
                    aim_met=median(ratios) >= aim,
                )
            )
    return rows


def _measure(kind: str, plan: Plan) -> Window:
    """Measures on a new server, so that no measurement pays for another's leftover work."""
    if kind == "peer":
        return peer.full_load(plan.peer_warm_up_matches, plan.seconds)
    with serving() as server:
        if plan.show_pids:
            progress(", ".join(f"{role} {process.pid}" for role, process in processes(server)))
        return asyncio.run(load.full_load(server, DRIVERS[kind], plan.seconds))


def _ratios(rounds: Rounds, kind: str) -> list[float]:
    """Compares within each round, because the machine's speed drifts."""
    pairs = zip(rounds.get(kind, []), rounds.get("peer", []), strict=False)
    return [ours.moves_per_cpu_second / theirs.moves_per_cpu_second for ours, theirs in pairs]


def _per_cpu_second(windows: list[Window]) -> float:
    return median(window.moves_per_cpu_second for window in windows)


def _rates(rounds: Rounds) -> str:
    header = ["", "Moves a CPU-second, by round", "Against the peer", "Moves a second"]
    rows = [
        (
            NAMES[kind],
            "; ".join(f"{window.moves_per_cpu_second:,.0f}" for window in windows),
            spread(_ratios(rounds, kind)) if "peer" in rounds and kind != "peer" else "",
            f"{median(window.moves_per_second for window in windows):,.0f}",
            f"{median(window.moves_per_match for window in windows):.0f}",
        )
        for kind, windows in rounds.items()
    ]
    return markdown([*header, "Moves a match"], rows)


def _costs(rounds: Rounds) -> list[str]:
    ours = {
        NAMES[kind]: [window.microseconds_by_role for window in windows]
        for kind, windows in rounds.items()
        if kind != "peer"
    }
    roles = sorted({role for costs in ours.values() for cost in costs for role in cost})
    rows = [
        (
            name,
            *(f"{median(cost.get(role, 0) for cost in costs):,.1f}" for role in roles),
            f"{median(sum(cost.values()) for cost in costs):,.1f}",
        )
        for name, costs in ours.items()
    ]
    return [markdown(["CPU a move, µs", *roles, "all"], rows)] if rows else []
