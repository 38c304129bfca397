"""Readiness checks: whether the store takes writes, and each worker pool is running."""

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
"""The roles that processes must fill, each with the message for when none does."""
REPORT_INTERVAL_SECONDS = 1
ALIVE_SECONDS = 8


class Health:
    def __init__(self, redis: Redis, queue: Redis) -> None:
        self._redis = redis
        self._queue = queue
        self._host = socket.gethostname()
        self._reported_at: dict[str, float] = {}

    def why_not_ready(self, *, on_this_host: bool = False) -> str | None:
        try:
            self._check_writable()
        except RedisError as error:
            return f"The store {describe_failure(error)}."
        try:
            missing = self.missing_roles(on_this_host=on_this_host)
        except RedisError as error:
            return f"The job queue's Redis {describe_failure(error)}."
        return f"{ROLES[missing[0]]}." if missing else None

    def is_waiting_for_this_host(self) -> bool:
        """Returns whether the store is ready, but a role has not yet reported from this host."""
        try:
            self._check_writable()
            return bool(self.missing_roles(on_this_host=True))
        except RedisError:
            return False

    def _check_writable(self) -> None:
        """Raises if any shard would refuse a write. It uses SET XX, so nothing is written."""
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
        """Reports a role as running. RQ's own registry lists a killed worker for over a minute."""
        if time.monotonic() > self._reported_at.get(role, 0) + REPORT_INTERVAL_SECONDS:
            with self._queue.pipeline(transaction=False) as pipeline:
                for host in ("", self._host):
                    pipeline.set(keys.alive(role, host), 1, ex=ALIVE_SECONDS)
                pipeline.execute()
            self._reported_at[role] = time.monotonic()

    def missing_roles(self, *, on_this_host: bool = False) -> list[str]:
        """Returns the roles that no process has reported lately."""
        host = self._host if on_this_host else ""
        alive = self._queue.mget([keys.alive(role, host) for role in ROLES])
        return [role for role, report in zip(ROLES, alive, strict=True) if not report]
