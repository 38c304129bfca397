"""When no player could reach the service, which is when the clocks stand still."""

import logging
import threading
import time

from redis import Redis, RedisError

from doubloon.matches.clocks import Outage
from doubloon.redisclient.connection import require_available
from doubloon.store import keys
from doubloon.store.log.records import now
from doubloon.store.lua import load_script

PULSE_SECONDS = 0.25
SILENCE_MS = 750
MAX_OUTAGES = 100

logger = logging.getLogger(__name__)


class Uptime:
    """Every web process sends the store a pulse. A silence of them all is an outage."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._pulse = load_script(redis, "operations/lua/heartbeat.lua")
        self._failed = False
        self.outages: list[Outage] = []
        """As of this process's last pulse."""

    def send_heartbeat(self) -> None:
        silence, self._failed = 0 if self._failed else SILENCE_MS, False
        try:
            require_available(self._redis)
            self.outages = _parsed(
                self._pulse([keys.HEARTBEAT, keys.OUTAGES], [silence, MAX_OUTAGES])
            )
        except RedisError:
            self.record_failure()
            raise

    def record_failure(self) -> None:
        """Once the store has failed somebody, even the shortest silence is an outage."""
        self._failed = True

    def start_heartbeat(self) -> None:
        """The first pulse comes before this returns, so that no reply shows an old deadline."""
        self._try_pulse()
        threading.Thread(target=self._pulse_for_ever, name="pulse", daemon=True).start()

    def read(self) -> tuple[int, list[Outage]]:
        """The last pulse and the outages before it. A later deadline may yet be put off."""
        # A full Redis 7.0 refuses any transaction. In this order, no outage is missed without one.
        with self._redis.pipeline(transaction=False) as pipeline:
            pipeline.get(keys.HEARTBEAT)
            pipeline.lrange(keys.OUTAGES, 0, -1)
            last, outages = pipeline.execute()
        return int(last or 0), _parsed(outages)

    def restart_clocks(self) -> None:
        """Gives every turn its full time again."""
        with self._redis.pipeline() as pipeline:
            pipeline.delete(keys.OUTAGES)
            pipeline.rpush(keys.OUTAGES, f"0 {now()}")
            pipeline.execute()

    def _pulse_for_ever(self) -> None:
        while True:
            time.sleep(PULSE_SECONDS)
            self._try_pulse()

    def _try_pulse(self) -> None:
        try:
            self.send_heartbeat()
        except RedisError as error:
            logger.debug("missed a pulse: %s", error)


def _parsed(outages: list[bytes]) -> list[Outage]:
    return [(int(down), int(back)) for down, back in map(bytes.split, outages)]
