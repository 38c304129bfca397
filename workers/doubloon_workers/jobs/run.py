"""The function that RQ calls for every job."""

import time
from contextvars import ContextVar
from typing import Protocol

from doubloon.store import Store
from doubloon.store.work.outbox import Work
from doubloon.store.work.queues import QUICK, WORKER_POOLS
from doubloon_workers.analysis.job import analyse
from doubloon_workers.jobs.handlers import process_batch
from doubloon_workers.jobs.linger import linger

# A slow job takes one match after another for this long. Its worker's other queue then has a turn.
# With a job for each time slice, matches of AIs alone would take 37% more CPU.
SLOW_JOB_SECONDS = 0.15


class JobContext(Protocol):
    """What a job needs from its worker. RQ can only pass it arguments that are JSON."""

    store: Store

    def keep_lingering(self) -> bool: ...


job_context: ContextVar[JobContext] = ContextVar("job_context")


def run_job(work_name: str) -> None:
    """Does work of one kind that is due in the outbox. Running a job twice is harmless."""
    context, work = job_context.get(), Work(work_name)
    if work is Work.ANALYSIS:
        analyse(context.store)
    elif work in WORKER_POOLS[QUICK]:
        if process_batch(context.store, work) and context.keep_lingering():
            linger(context.store, context.keep_lingering)
    else:
        deadline = time.monotonic() + SLOW_JOB_SECONDS
        while process_batch(context.store, work, limit=1) and time.monotonic() < deadline:
            pass
