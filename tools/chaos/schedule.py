"""Schedules the faults in shuffled rounds, so that every kind comes once before any repeats."""

import asyncio
import time
from bisect import bisect
from collections import deque
from random import Random
from typing import NamedTuple

from tools.chaos.deployment import Deployment
from tools.chaos.faults import FAULTS, FaultContext
from tools.chaos.record import Record
from tools.chaos.tasks import poll_until

AT_ONCE = (1, 1, 2, 2, 3)
STAGGER_SECONDS = 0.5
# A fault counts only if a move was acknowledged within this time before it hit.
FLOWING_SECONDS = 1
# The pause between groups of faults. It stretches while the run is behind on its moves.
GAP_SECONDS = (0.2, 3)
RECOVERY_SECONDS = 60


class Goal(NamedTuple):
    faults: int
    moves: int


async def inject_faults(
    deployment: Deployment, record: Record, goal: Goal, seed: int, seconds: float
) -> None:
    """Injects faults until the goal is reached, the time is up, or no move is acknowledged."""
    deadline = time.monotonic() + seconds
    rng, queue = Random(f"{seed} faults"), deque[str]()

    async def inject_one(kind: str, fault_rng: Random) -> None:
        await asyncio.sleep(fault_rng.uniform(0, STAGGER_SECONDS))
        hit = await FAULTS[kind](FaultContext(deployment, record, fault_rng))
        counts = hit is not None and flowing(record, hit)
        if counts:
            record.faults[kind] += 1
        else:
            record.uncounted_faults += 1
            queue.append(kind)
        deployment.note(f"{kind}: {'over' if counts else 'not counted'}")

    while record.faults.total() < goal.faults or record.moves < goal.moves:
        if time.monotonic() > deadline:
            return
        if not await _await_recovery(record, goal):
            record.recovery_failures.append(f"no move was acknowledged for {RECOVERY_SECONDS} s")
            return
        if not queue:
            queue.extend(rng.sample(list(FAULTS), len(FAULTS)))
        kinds = [queue.popleft() for _ in range(min(rng.choice(AT_ONCE), len(queue)))]
        deployment.note(f"starting: {', '.join(kinds)}")
        async with asyncio.TaskGroup() as tasks:
            for kind in kinds:
                tasks.create_task(inject_one(kind, Random(rng.random())))


def flowing(record: Record, at: float) -> bool:
    return bisect(record.move_times, at) > bisect(record.move_times, at - FLOWING_SECONDS)


async def _await_recovery(record: Record, goal: Goal) -> bool:
    """Pauses between groups of faults. Returns whether moves are being acknowledged again."""
    before, (shortest, longest) = record.moves, GAP_SECONDS
    if not await poll_until(RECOVERY_SECONDS, lambda: record.moves > before):
        return False
    await asyncio.sleep(shortest)
    due = goal.moves * min(1, record.faults.total() / goal.faults)
    await poll_until(longest - shortest, lambda: record.moves >= due)
    return True
