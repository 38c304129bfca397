"""One RQ worker's process. Its argument is its crew."""

import logging
import os
import signal
import sys
from typing import Any

from redis import Redis
from rq import Queue, SimpleWorker
from rq.exceptions import StopRequested
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.worker import DequeueStrategy

from doubloon.runtime.log_setup import log_to_stderr
from doubloon.runtime.process import tune_gc
from doubloon.runtime.store_settings import inherited_location
from doubloon.store import Store, StoreError, connect
from doubloon.store.work.queues import BACKGROUND, QUICK, SEARCH, WORKER_POOLS
from doubloon_workers.jobs.handlers import current_store
from doubloon_workers.jobs.linger import may_stay
from doubloon_workers.processes.loop import repeat

# RQ polls, and so beats, 15 seconds more often than this.
WORKER_TTL_SECONDS = 17
MAINTENANCE_SECONDS = 60
RESTART_SECONDS = 0.5
# On a busy machine, searches give way to requests and scoring, and AIs alone give way to all.
NICENESS = {QUICK: 0, SEARCH: 5, BACKGROUND: 10}

logger = logging.getLogger(__name__)


class Worker(SimpleWorker):
    """Runs jobs without forking, so that its cache of matches lasts from one to the next."""

    max_connection_wait_time = 2.0
    asked_to_stop = False

    def __init__(self, store: Store, redis: Redis, *crews: str, stays: bool = False) -> None:
        """`redis` is for RQ alone, which lengthens the timeouts of the client it is given.

        Unless it `stays` on duty, a job ends with its batch.
        """
        super().__init__(
            [store.queues[work].name for crew in crews for work in WORKER_POOLS[crew]],
            connection=redis,
            serializer=JSONSerializer,
            worker_ttl=WORKER_TTL_SECONDS,
            maintenance_interval=MAINTENANCE_SECONDS,
        )
        self._store = store
        self._crews = crews
        current_store.set(store)
        may_stay.set(self._may_stay if stays else lambda: False)

    def subscribe(self) -> None:
        """Takes no remote commands, as leaving their channel can hold a stop up for a minute."""

    def heartbeat(self, timeout: int | None = None, pipeline: Any = None) -> None:
        super().heartbeat(timeout, pipeline)
        self._report()

    def _may_stay(self) -> bool:
        self._report()
        return not self.asked_to_stop

    def _report(self) -> None:
        for crew in self._crews:
            self._store.health.report_alive(crew)
        self._store.metrics.flush_if_due()

    def execute_job(self, job: Job, queue: Queue) -> None:
        """An outage mostly finds a job on duty, and RQ would take it for a fault of ours."""
        try:
            super().execute_job(job, queue)
        except StoreError as error:
            logger.warning("the queue's Redis failed during a job: %s", error)
            raise StopRequested from None

    def handle_exception(self, job: Job, *exc_info: Any) -> None:
        """A failure of the store is no job's own, and needs no traceback from each."""
        self._store.metrics.count("job_failures", job.origin.removeprefix("doubloon-"))
        if isinstance(exc_info[1], StoreError):
            logger.warning("the store failed a job: %s", exc_info[1])
        else:
            super().handle_exception(job, *exc_info)

    def handle_warm_shutdown_request(self) -> None:
        self.asked_to_stop = True

    def teardown(self) -> None:
        self._store.metrics.flush()
        super().teardown()  # type: ignore[no-untyped-call]


def main() -> None:
    crew = sys.argv[1]
    log_to_stderr(f"{crew} worker")
    os.nice(NICENESS[crew])
    # Quick work goes by urgency. Experts and analysis take turns, so that neither starves.
    order = DequeueStrategy.ROUND_ROBIN if crew == SEARCH else DequeueStrategy.DEFAULT
    location = inherited_location()
    store, queue = Store.at(location), connect(location.queue_url or location.url)
    tune_gc()

    def shift() -> None:
        """RQ's worker quits at most failures of its Redis, and cannot be started twice."""
        worker = Worker(store, queue, crew, stays=True)
        try:
            worker.work(logging_level="WARNING", dequeue_strategy=order)
        finally:
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, signal.SIG_DFL)
            if worker.asked_to_stop:
                sys.exit()

    repeat(shift, RESTART_SECONDS)


if __name__ == "__main__":
    main()
