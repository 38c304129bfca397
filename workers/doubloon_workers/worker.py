"""One RQ worker's process."""

import logging
import sys
from typing import Any

from redis import Redis
from rq import SimpleWorker
from rq.serializers import JSONSerializer

from doubloon.runtime.process import log_to_stderr, redis_url
from doubloon.store import Store, StoreError, connect
from doubloon_workers.jobs import current_store

# RQ polls, and so beats, 15 seconds more often than this.
WORKER_TTL_SECONDS = 17
MAINTENANCE_SECONDS = 60

logger = logging.getLogger(__name__)


class Worker(SimpleWorker):
    """Runs jobs without forking, so that its cache of matches lasts from one to the next."""

    max_connection_wait_time = 2.0

    def __init__(self, store: Store, redis: Redis) -> None:
        """`redis` is for RQ alone, which lengthens the timeouts of the client it is given."""
        super().__init__(
            [queue.name for queue in store.jobs.queues.values()],
            connection=redis,
            serializer=JSONSerializer,
            worker_ttl=WORKER_TTL_SECONDS,
            maintenance_interval=MAINTENANCE_SECONDS,
        )
        self._store = store
        current_store.set(store)

    def subscribe(self) -> None:
        """Takes no remote commands, as leaving their channel can hold a stop up for a minute."""

    def heartbeat(self, timeout: int | None = None, pipeline: Any = None) -> None:
        super().heartbeat(timeout, pipeline)
        self._store.jobs.note_worker_alive(pipeline)


def main() -> None:
    log_to_stderr("worker")
    try:
        Worker(Store(connect(redis_url())), connect(redis_url())).work(logging_level="WARNING")
    except StoreError as error:
        logger.error("lost the store: %s", error)
        sys.exit(1)


if __name__ == "__main__":
    main()
