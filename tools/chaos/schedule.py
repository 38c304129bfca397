"""Deals the faults from shuffled decks, so that no kind comes twice before each has come once."""

import asyncio
import time
from bisect import bisect
from collections import deque
from random import Random
from typing import NamedTuple

from tools.chaos.deployment import Deployment
from tools.chaos.faults import FAULTS, Scene
from tools.chaos.record import Record
from tools.chaos.waiting import within

AT_ONCE = (1, 1, 2, 2, 3)
STAGGER_SECONDS = 0.5
# A fault counts if a move was acknowledged this shortly before it hit.
FLOWING_SECONDS = 1
# Between two rounds of faults. A run that has too few moves for its faults takes the longer.
CALM_SECONDS = (0.2, 3)
RECOVERY_SECONDS = 60


class Goal(NamedTuple):
    faults: int
    moves: int


async def inflict(
    deployment: Deployment, record: Record, goal: Goal, seed: int, seconds: float
) -> None:
    """Until the goal is reached, the time is up, or moves flow no more."""
    deadline = time.monotonic() + seconds
    rng, deck = Random(f"{seed} faults"), deque[str]()

    async def strike(kind: str, own: Random) -> None:
        await asyncio.sleep(own.uniform(0, STAGGER_SECONDS))
        hit = await FAULTS[kind](Scene(deployment, record, own))
        counts = hit is not None and flowing(record, hit)
        if counts:
            record.faults[kind] += 1
        else:
            record.uncounted_faults += 1
            deck.append(kind)
        deployment.note(f"{kind}: {'over' if counts else 'not counted'}")

    while record.faults.total() < goal.faults or record.moves < goal.moves:
        if time.monotonic() > deadline:
            return
        if not await _calm(record, goal):
            record.mishaps.append(f"no move was acknowledged for {RECOVERY_SECONDS} s")
            return
        if not deck:
            deck.extend(rng.sample(list(FAULTS), len(FAULTS)))
        dealt = [deck.popleft() for _ in range(min(rng.choice(AT_ONCE), len(deck)))]
        deployment.note(f"dealt: {', '.join(dealt)}")
        async with asyncio.TaskGroup() as strikes:
            for kind in dealt:
                strikes.create_task(strike(kind, Random(rng.random())))


def flowing(record: Record, at: float) -> bool:
    return bisect(record.move_times, at) > bisect(record.move_times, at - FLOWING_SECONDS)


async def _calm(record: Record, goal: Goal) -> bool:
    """Whether moves flow again."""
    before, (least, most) = record.moves, CALM_SECONDS
    if not await within(RECOVERY_SECONDS, lambda: record.moves > before):
        return False
    await asyncio.sleep(least)
    due = goal.moves * min(1, record.faults.total() / goal.faults)
    await within(most - least, lambda: record.moves >= due)
    return True
