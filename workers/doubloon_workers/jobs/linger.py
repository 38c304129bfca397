"""The quick workers' job. RQ takes milliseconds over each, so one stays on for what comes next."""

import math
import time
from collections.abc import Callable, Collection, Mapping
from contextvars import ContextVar

from doubloon.store import Store, keys
from doubloon.store.work.outbox import Work
from doubloon.store.work.queues import QUICK, WORKER_POOLS
from doubloon_workers.jobs import handlers

# Well inside the job's timeout.
DUTY_SECONDS = 10
# How soon it sees that its worker is to stop.
LOOK_UP_SECONDS = 0.2
# After so long a silence, the subscription may have gone deaf.
DOUBT_SECONDS = 1
# Whoever comes next waits for the batch under way, so it is sized to take about this long.
BATCH_SECONDS = 0.03
# Clocks run out without any request, so no rate limit holds a flood of them back.
CLOCK_BATCH_SECONDS = 0.005

may_stay: ContextVar[Callable[[], bool]] = ContextVar("may_stay")


def serve(work: str) -> None:
    store, stays = handlers.current_store.get(), may_stay.get()
    if not (handlers.drain(Work(work)) and stays()):
        return
    with store.queues.subscribe() as hints:
        heard_at = time.monotonic()
        until = heard_at + DUTY_SECONDS
        batches = dict.fromkeys(WORKER_POOLS[QUICK], handlers.QUICK_BATCH) | {Work.CLOCK: 1}
        _drain_by_urgency(_waiting(store), batches)
        while time.monotonic() < until and stays():
            due = hints.take(LOOK_UP_SECONDS)
            if due or time.monotonic() > heard_at + DOUBT_SECONDS:
                _drain_by_urgency(due or _waiting(store), batches)
                heard_at = time.monotonic()
        hints.stop()
        for unserved in hints.take(0):
            store.queues.enqueue(unserved)


def _waiting(store: Store) -> Mapping[Work, Collection[int]]:
    """The work of the jobs in the queues, whose hints may have reached nobody."""
    return {work: keys.BUCKETS for work in WORKER_POOLS[QUICK] if store.queues[work].count}


def _drain_by_urgency(due: Mapping[Work, Collection[int]], batches: dict[Work, int]) -> None:
    """`batches` has the size of each work's next batch."""
    for work in WORKER_POOLS[QUICK]:
        began = time.monotonic()
        if work in due and (done := handlers.drain(work, due[work], batches[work])):
            seconds = CLOCK_BATCH_SECONDS if work is Work.CLOCK else BATCH_SECONDS
            fitting = math.ceil(done * seconds / (time.monotonic() - began))
            batches[work] = min(fitting, handlers.QUICK_BATCH)
