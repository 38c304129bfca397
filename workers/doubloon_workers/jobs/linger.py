"""Keeps a quick job running for a while, to do further work as soon as it is notified.

RQ spends more on starting and ending a job than a quick AI spends on its move. With lingering, an
AI's answer reaches the client in 1.4 ms instead of 3.7 ms, for less than half the server's CPU.
"""

import math
import time
from collections.abc import Callable, Collection, Mapping

from doubloon.store import Store, keys
from doubloon.store.work.outbox import Work
from doubloon.store.work.queues import QUICK, WORKER_POOLS
from doubloon_workers.jobs.handlers import MAX_BATCH_SIZE, process_batch

# This must be well below the job's timeout.
LINGER_SECONDS = 10
# How often a lingering job checks whether its worker has been asked to stop.
STOP_CHECK_SECONDS = 0.2
# After this long without a notification the subscription may be broken, so the queues are checked.
QUEUE_CHECK_SECONDS = 1
# New work waits for the batch under way, so a batch is sized to take about this long. Beside 3,000
# matches that miss every deadline, an AI's answer then takes 9 ms instead of 25 ms.
BATCH_SECONDS = 0.03
# Deadlines pass without any request, so no rate limit holds back a flood of them.
CLOCK_BATCH_SECONDS = 0.005

DueBuckets = Mapping[Work, Collection[int]]


def linger(store: Store, keep_lingering: Callable[[], bool]) -> None:
    """Does all kinds of quick work for LINGER_SECONDS, or until `keep_lingering` returns False."""
    with store.queues.subscribe() as subscription:
        checked_at = time.monotonic()
        deadline = checked_at + LINGER_SECONDS
        batch_sizes = dict.fromkeys(WORKER_POOLS[QUICK], MAX_BATCH_SIZE) | {Work.CLOCK: 1}
        _process_by_urgency(store, _queued_work(store), batch_sizes)
        while time.monotonic() < deadline and keep_lingering():
            due = subscription.receive(STOP_CHECK_SECONDS)
            if due or time.monotonic() > checked_at + QUEUE_CHECK_SECONDS:
                _process_by_urgency(store, due or _queued_work(store), batch_sizes)
                checked_at = time.monotonic()
        subscription.unsubscribe()
        # Whoever sent these saw a subscriber, and so enqueued no job.
        for work in subscription.receive(0):
            store.queues.enqueue(work)


def _queued_work(store: Store) -> DueBuckets:
    """Returns the work that has a job waiting, since its notification may have been missed."""
    return {work: keys.BUCKETS for work in WORKER_POOLS[QUICK] if store.queues[work].count}


def _process_by_urgency(store: Store, due: DueBuckets, batch_sizes: dict[Work, int]) -> None:
    """Processes a batch of each due work, and updates `batch_sizes` from the time that it took."""
    # Clocks go last, so that a flood of missed deadlines delays an AI by one batch at most.
    for work in sorted(WORKER_POOLS[QUICK], key=lambda work: work is Work.CLOCK):
        began = time.monotonic()
        if work in due and (done := process_batch(store, work, due[work], batch_sizes[work])):
            seconds = CLOCK_BATCH_SECONDS if work is Work.CLOCK else BATCH_SECONDS
            size = math.ceil(done * seconds / (time.monotonic() - began))
            batch_sizes[work] = min(size, MAX_BATCH_SIZE)
