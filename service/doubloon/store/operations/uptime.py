"""Records outages: the times when no player could reach the service. Clocks stop during them."""

import logging
import threading
import time

from redis import Redis, RedisError

from doubloon.matches.clocks import Outage
from doubloon.redisclient.connection import require_available
from doubloon.store import keys
from doubloon.store.log.records import now
from doubloon.store.lua import load_script

HEARTBEAT_SECONDS = 0.25
MAX_GAP_MS = 750
MAX_OUTAGES = 100

logger = logging.getLogger(__name__)


class Uptime:
    """Every web process sends the store a heartbeat. A gap with none from any is an outage."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._heartbeat = load_script(redis, "operations/lua/heartbeat.lua")
        self._failed = False
        self.outages: list[Outage] = []
        """The outages as of this process's last heartbeat."""

    def send_heartbeat(self) -> None:
        max_gap = 0 if self._failed else MAX_GAP_MS
        self._failed = False
        try:
            require_available(self._redis)
            self.outages = _parse_outages(
                self._heartbeat([keys.HEARTBEAT, keys.OUTAGES], [max_gap, MAX_OUTAGES])
            )
        except RedisError:
            self.record_failure()
            raise

    def record_failure(self) -> None:
        """Makes the next gap count as an outage however short it is, since the store has failed."""
        self._failed = True

    def start_heartbeat(self) -> None:
        """Sends the first heartbeat before it returns, so that no reply shows a stale deadline."""
        self._try_heartbeat()
        threading.Thread(target=self._send_forever, name="heartbeat", daemon=True).start()

    def read(self) -> tuple[int, list[Outage]]:
        """Returns the time of the last heartbeat, and the outages before it.

        A deadline after that time may still be extended by an outage that is not yet recorded.
        """
        # A full Redis 7.0 refuses transactions. Reading in this order misses no outage without one.
        with self._redis.pipeline(transaction=False) as pipeline:
            pipeline.get(keys.HEARTBEAT)
            pipeline.lrange(keys.OUTAGES, 0, -1)
            last, outages = pipeline.execute()
        return int(last or 0), _parse_outages(outages)

    def restart_clocks(self) -> None:
        """Gives every turn its full time again, by recording all the past as one outage."""
        with self._redis.pipeline() as pipeline:
            pipeline.delete(keys.OUTAGES)
            pipeline.rpush(keys.OUTAGES, f"0 {now()}")
            pipeline.execute()

    def _send_forever(self) -> None:
        while True:
            time.sleep(HEARTBEAT_SECONDS)
            self._try_heartbeat()

    def _try_heartbeat(self) -> None:
        try:
            self.send_heartbeat()
        except RedisError as error:
            logger.debug("missed a heartbeat: %s", error)


def _parse_outages(outages: list[bytes]) -> list[Outage]:
    return [(int(start), int(end)) for start, end in map(bytes.split, outages)]
