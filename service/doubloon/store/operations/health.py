"""Whether the service can do its work."""

import socket
import time

from redis import Redis, RedisError

from doubloon.games import current_games
from doubloon.store import keys
from doubloon.store.errors import describe_failure
from doubloon.store.work.queues import BACKGROUND, QUICK, SEARCH

SWEEPER = "sweeper"
ROLES = {
    QUICK: "No worker is running for AI seats and scoring",
    SEARCH: "No worker is running for experts and analysis",
    BACKGROUND: "No worker is running for matches of AIs alone",
    SWEEPER: "No sweeper is running, so deadlines and lost jobs wait",
}
"""With what it means if no process fills them."""
NOTE_SECONDS = 1
ALIVE_SECONDS = 8


class Health:
    def __init__(self, redis: Redis, queue: Redis) -> None:
        self._redis = redis
        self._queue = queue
        self._host = socket.gethostname()
        self._noted: dict[str, float] = {}

    def why_not_ready(self, *, on_this_host: bool = False) -> str | None:
        try:
            self._try_writing()
        except RedisError as error:
            return f"The store {describe_failure(error)}."
        try:
            absent = self.missing_roles(on_this_host=on_this_host)
        except RedisError as error:
            return f"The job queue's Redis {describe_failure(error)}."
        return f"{ROLES[absent[0]]}." if absent else None

    def is_waiting_for_this_host(self) -> bool:
        """Whether all that is missing is a first sign of life from processes here."""
        try:
            self._try_writing()
            return bool(self.missing_roles(on_this_host=True))
        except RedisError:
            return False

    def _try_writing(self) -> None:
        """Fails if any shard would refuse a write. Nothing is written."""
        tagged = [
            keys.ACCOUNTS,
            keys.PAIRINGS,
            keys.HEARTBEAT,
            *map(keys.rated_results, current_games()),
        ]
        with self._redis.pipeline(transaction=False) as pipeline:
            for key in [*map(keys.prefix, keys.BUCKETS), *tagged]:
                pipeline.set(f"{key}absent", "", xx=True)
            pipeline.execute()

    def report_alive(self, role: str) -> None:
        """RQ's own registry would vouch for a killed worker for over a minute."""
        if time.monotonic() > self._noted.get(role, 0) + NOTE_SECONDS:
            with self._queue.pipeline(transaction=False) as pipeline:
                for host in ("", self._host):
                    pipeline.set(keys.alive(role, host), 1, ex=ALIVE_SECONDS)
                pipeline.execute()
            self._noted[role] = time.monotonic()

    def missing_roles(self, *, on_this_host: bool = False) -> list[str]:
        """The roles that no process fills."""
        host = self._host if on_this_host else ""
        alive = self._queue.mget([keys.alive(role, host) for role in ROLES])
        return [role for role, sign in zip(ROLES, alive, strict=True) if not sign]
