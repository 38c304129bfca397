"""RQ's queues. A job names no match: it tells a worker to look in the outbox."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from redis import Redis, RedisError
from rq import Queue
from rq.serializers import JSONSerializer

from doubloon.store.work import notifications
from doubloon.store.work.outbox import Work

QUICK, SEARCH, BACKGROUND = "quick", "search", "background"
# RQ cannot pre-empt a job, so what takes long has workers of its own.
WORKER_POOLS = {
    QUICK: (Work.SCORE, Work.CLOCK, Work.PAIR, Work.RATE, Work.AI, Work.COMPACT),
    SEARCH: (Work.EXPERT, Work.ANALYSIS),
    BACKGROUND: (Work.AI_ONLY,),
}
# By name, as the service never imports the workers. Each with its arguments.
JOBS = {
    **{work: ("doubloon_workers.jobs.linger.serve", work.value) for work in WORKER_POOLS[QUICK]},
    Work.EXPERT: ("doubloon_workers.jobs.handlers.serve_slowly", Work.EXPERT.value),
    Work.AI_ONLY: ("doubloon_workers.jobs.handlers.serve_slowly", Work.AI_ONLY.value),
    Work.ANALYSIS: ("doubloon_workers.analysis.job.analyse",),
}
JOB_TIMEOUT_SECONDS = 30
FAILURE_KEPT_SECONDS = 600
# A failure that took longer than this was no plain refusal.
HUNG_SECONDS = 0.5

logger = logging.getLogger(__name__)


class JobQueues:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._failing = self._hung = False
        self._trying = threading.Lock()
        self._queues = {
            work: Queue(f"doubloon-{work}", redis, serializer=JSONSerializer) for work in Work
        }

    def __getitem__(self, work: Work) -> Queue:
        return self._queues[work]

    def notify(self, work: Work, match_id: str = "") -> None:
        """Best effort: the sweeper summons a worker for whatever stays due."""
        self._without_hanging(partial(self._call, work, match_id, insist=False))

    def enqueue(self, work: Work) -> None:
        """Even if a worker is on duty, as that one may have too much to do, or be stuck."""
        self._without_hanging(partial(self._call, work, "", insist=True))

    def subscribe(self) -> AbstractContextManager[notifications.Hints]:
        return notifications.listening(self._redis)

    def _without_hanging(self, call: Callable[[], None]) -> None:
        """While the queue hangs, no move waits for it."""

        def try_again() -> None:
            try:
                call()
            finally:
                self._trying.release()

        if not self._hung:
            call()
        elif self._trying.acquire(blocking=False):
            threading.Thread(target=try_again, name="jobs", daemon=True).start()

    def _call(self, work: Work, match_id: str, *, insist: bool) -> None:
        started, hinted = time.monotonic(), work in WORKER_POOLS[QUICK]
        try:
            if insist or not (hinted and notifications.send(self._redis, work, match_id)):
                self._enqueue(work)
                # A worker may have come on duty meanwhile, and would not look at the queue.
                if hinted:
                    notifications.send(self._redis, work, match_id)
        except RedisError as error:
            if not self._failing:
                logger.warning("could not enqueue %s work: %s", work, error)
            self._failing, self._hung = True, time.monotonic() - started > HUNG_SECONDS
        else:
            self._failing = self._hung = False

    def _enqueue(self, work: Work) -> None:
        """One waiting job is enough, as it will find all that is due when it starts.

        So the queue stays short however long the workers are away.
        """
        if not self[work].count:
            self[work].enqueue(
                *JOBS[work],
                job_timeout=JOB_TIMEOUT_SECONDS,
                result_ttl=0,
                failure_ttl=FAILURE_KEPT_SECONDS,
            )
