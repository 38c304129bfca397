"""One RQ worker's process. Its argument is the name of its worker pool."""

import logging
import os
import signal
import sys
from contextlib import suppress
from typing import Any

from redis import Redis
from rq import Queue, SimpleWorker
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.worker import DequeueStrategy

from doubloon.runtime.log_setup import log_to_stderr
from doubloon.runtime.process import tune_gc
from doubloon.runtime.store_settings import inherited_location
from doubloon.store import Store, StoreError, connect
from doubloon.store.work.queues import BACKGROUND, JOB_FUNCTION, QUICK, SEARCH, WORKER_POOLS
from doubloon_workers.jobs.run import job_context
from doubloon_workers.processes.loop import repeat

# RQ waits for a job for 15 seconds less than this, so an idle worker has a heartbeat every 2.
WORKER_TTL_SECONDS = 17
MAINTENANCE_SECONDS = 60
RESTART_SECONDS = 0.5
# On a busy machine, searches yield to requests and scoring, and AI-only matches yield to all.
NICENESS = {QUICK: 0, SEARCH: 5, BACKGROUND: 10}

logger = logging.getLogger(__name__)


class Worker(SimpleWorker):
    """Runs jobs without forking, so that its cache of matches lasts from one job to the next."""

    max_connection_wait_time = 2.0

    def __init__(self, store: Store, redis: Redis, *pools: str) -> None:
        """`redis` is a client for RQ alone, because RQ lengthens its client's timeouts."""
        self._work_by_queue = {
            store.queues[work].name: work for pool in pools for work in WORKER_POOLS[pool]
        }
        super().__init__(
            list(self._work_by_queue),
            connection=redis,
            serializer=JSONSerializer,
            worker_ttl=WORKER_TTL_SECONDS,
            maintenance_interval=MAINTENANCE_SECONDS,
        )
        self.log.addFilter(_shorten_store_errors)
        self.store = store
        self.asked_to_stop = False
        self._pools = pools
        self._burst = False

    def work(self, burst: bool = False, *args: Any, **kwargs: Any) -> bool:
        self._burst = burst
        job_context.set(self)
        return super().work(burst, *args, **kwargs)

    def keep_lingering(self) -> bool:
        """Called often by a lingering job. In RQ's burst mode, a worker never waits for work."""
        self._report_status()
        return not (self.asked_to_stop or self._burst)

    def execute_job(self, job: Job, queue: Queue) -> None:
        """Derives the function from the queue, as an older release's job may name a moved one."""
        job.func_name, job.args = JOB_FUNCTION, (self._work_by_queue[queue.name].value,)
        super().execute_job(job, queue)

    def handle_exception(self, job: Job, *exc_info: Any) -> None:
        """Counts a failed job. A failure of the store is logged without a traceback."""
        self.store.metrics.count("job_failures", self._work_by_queue[job.origin])
        if isinstance(exc_info[1], StoreError):
            logger.warning("the store failed a job: %s", exc_info[1])
        else:
            super().handle_exception(job, *exc_info)

    def heartbeat(self, timeout: int | None = None, pipeline: Any = None) -> None:
        super().heartbeat(timeout, pipeline)
        self._report_status()

    def subscribe(self) -> None:
        """Ignores RQ's remote commands: unsubscribing from them can delay a stop by a minute."""

    def handle_warm_shutdown_request(self) -> None:
        self.asked_to_stop = True

    def teardown(self) -> None:
        self.store.metrics.flush()
        # If Redis has failed, the worker's registration expires by itself.
        with suppress(StoreError):
            super().teardown()  # type: ignore[no-untyped-call]

    def _report_status(self) -> None:
        for pool in self._pools:
            self.store.health.report_alive(pool)
        self.store.metrics.flush_if_due()


def _shorten_store_errors(record: logging.LogRecord) -> bool:
    """A logging filter that replaces RQ's traceback for a Redis error with one warning line.

    RQ catches the error around its whole loop, and logs it as a bug. The usual cause is a failover.
    """
    if record.exc_info and isinstance(error := record.exc_info[1], StoreError):
        logger.warning("the queue's Redis failed, so the worker restarts: %s", error)
        return False
    return True


def main() -> None:
    pool = sys.argv[1]
    log_to_stderr(f"{pool} worker")
    os.nice(NICENESS[pool])
    # Quick work goes by urgency. Experts and analysis take turns, so that neither starves.
    order = DequeueStrategy.ROUND_ROBIN if pool == SEARCH else DequeueStrategy.DEFAULT
    location = inherited_location()
    store, queue = Store.at(location), connect(location.queue_url or location.url)
    tune_gc()

    def run_new_worker() -> None:
        """An RQ worker quits on most failures of its Redis, and cannot be started twice."""
        worker = Worker(store, queue, pool)
        try:
            worker.work(logging_level="WARNING", dequeue_strategy=order)
        finally:
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, signal.SIG_DFL)
            if worker.asked_to_stop:
                sys.exit()

    repeat(run_new_worker, RESTART_SECONDS)


if __name__ == "__main__":
    main()
