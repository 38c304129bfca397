"""Tells the workers that work is due, with a notification or a job in one of RQ's queues.

A job names no match. It only tells a worker to look in the outbox for one kind of work.
"""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial

from redis import Redis, RedisError
from rq import Queue
from rq.serializers import JSONSerializer

from doubloon.store.work import notifications
from doubloon.store.work.outbox import Work

QUICK, SEARCH, BACKGROUND = "quick", "search", "background"
# RQ cannot pre-empt a job, so slow work has workers of its own.
WORKER_POOLS = {
    QUICK: (
        *(Work.SCORE, Work.CLOCK, Work.PAIR, Work.RATE),
        *(Work.RESULT, Work.TOURNAMENT, Work.AI, Work.COMPACT),
    ),
    SEARCH: (Work.EXPERT, Work.ANALYSIS),
    BACKGROUND: (Work.AI_ONLY,),
}
# Every job calls this function. It is a string because the service never imports the workers.
JOB_FUNCTION = "doubloon_workers.jobs.run.run_job"
JOB_TIMEOUT_SECONDS = 30
FAILURE_TTL_SECONDS = 600
# A call that takes longer than this to fail means that the queues' Redis is hanging.
HUNG_SECONDS = 0.5

logger = logging.getLogger(__name__)


class JobQueues:
    """One RQ queue for each kind of work.

    `notify` and `enqueue` log a failure and do not raise it. The work stays in the outbox, where
    the sweeper finds it.
    """

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._failing = self._hung = False
        self._background_call = threading.Lock()
        self._queues = {
            work: Queue(f"doubloon-{work}", redis, serializer=JSONSerializer) for work in Work
        }

    def __getitem__(self, work: Work) -> Queue:
        return self._queues[work]

    def notify(self, work: Work, match_ids: Sequence[str] = ()) -> None:
        """Notifies the lingering workers, or enqueues a job if none is subscribed."""
        self._call_without_hanging(partial(self._send, work, match_ids, always_enqueue=False))

    def enqueue(self, work: Work) -> None:
        """Enqueues a job even if a worker is lingering, since that one may be busy or stuck."""
        self._call_without_hanging(partial(self._send, work, (), always_enqueue=True))

    def subscribe(self) -> AbstractContextManager[notifications.Subscription]:
        return notifications.subscribe(self._redis)

    def _call_without_hanging(self, call: Callable[[], None]) -> None:
        """While Redis hangs, makes one call at a time in the background and drops the others."""

        def call_and_release() -> None:
            try:
                call()
            finally:
                self._background_call.release()

        if not self._hung:
            call()
        elif self._background_call.acquire(blocking=False):
            threading.Thread(target=call_and_release, name="jobs", daemon=True).start()

    def _send(self, work: Work, match_ids: Sequence[str], *, always_enqueue: bool) -> None:
        def publish() -> bool:
            # Only quick workers linger.
            return work in WORKER_POOLS[QUICK] and notifications.publish(
                self._redis, work, match_ids
            )

        started = time.monotonic()
        try:
            if always_enqueue or not publish():
                self._enqueue_if_empty(work)
                # A worker may have begun to linger meanwhile, and would not look at the queue.
                publish()
        except RedisError as error:
            if not self._failing:
                logger.warning("could not enqueue %s work: %s", work, error)
            self._failing, self._hung = True, time.monotonic() - started > HUNG_SECONDS
        else:
            self._failing = self._hung = False

    def _enqueue_if_empty(self, work: Work) -> None:
        """One waiting job is enough, because it finds all the work that is due when it starts.

        The queue therefore stays short however long the workers are down.
        """
        if not self[work].count:
            self[work].enqueue(
                JOB_FUNCTION,
                work.value,
                job_timeout=JOB_TIMEOUT_SECONDS,
                result_ttl=0,
                failure_ttl=FAILURE_TTL_SECONDS,
            )
