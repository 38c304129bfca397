"""Group commit: scripts that are called at about the same time share a round trip and an fsync.

Code that calls scripts is written as `Steps`, so that the same code runs alone or side by side.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from redis import Redis, RedisError
from redis import TimeoutError as RedisTimeoutError

from doubloon.redisclient.cluster import Cluster
from doubloon.redisclient.connection import Call, call_all
from doubloon.store.errors import is_outage

Result = TypeVar("Result")
Steps = Generator[Call, Any, Result]
"""Yields each call that it needs, and is given the reply or thrown the error."""
Pace = Callable[[Iterable[Any]], Iterable[Any]]

MOST_CALLS = 256
# A trip leaves when the one before it is back, or after this long, so that timeouts do not add up.
PATIENCE_SECONDS = 0.02
CUT_SHORT = "the round trip was cut short"


class Trips:
    def __init__(self, redis: Redis) -> None:
        self._cluster = redis if isinstance(redis, Cluster) else None
        # One for each server, so that a shard that is down fails nobody else.
        self._lanes: defaultdict[Hashable, _Lane] = defaultdict(lambda: _Lane(redis))

    def run(self, steps: Steps[Result]) -> Result:
        reply = None
        try:
            while True:
                call = steps.throw(reply) if isinstance(reply, Exception) else steps.send(reply)
                [reply] = self._deliver([call])
        except StopIteration as end:
            result: Result = end.value
            return result

    def run_all(
        self, tasks: Sequence[Steps[Result]], pace: Pace = iter
    ) -> list[Result | Exception]:
        """Each task's result or error. All their first calls go together, then their second."""
        outcomes: dict[int, Any] = {}
        replies: list[tuple[int, Any]] = [(number, None) for number in range(len(tasks))]
        while replies:
            calls = {}
            for number, reply in pace(replies):
                steps = tasks[number]
                try:
                    failed = isinstance(reply, Exception)
                    calls[number] = steps.throw(reply) if failed else steps.send(reply)
                except StopIteration as end:
                    outcomes[number] = end.value
                except Exception as error:  # noqa: BLE001
                    if error is not reply and is_outage(error):
                        # It asked the store by itself, and each of the others might wait as long.
                        return [outcomes.get(it, error) for it in range(len(tasks))]
                    outcomes[number] = error
            replies = list(zip(calls, self._deliver(list(calls.values())), strict=True))
        return [outcomes[number] for number in range(len(tasks))]

    def _deliver(self, calls: list[Call]) -> list[Any]:
        if self._cluster is None:
            return self._lanes[None].carry(calls) if calls else []
        by_shard: defaultdict[Hashable, list[int]] = defaultdict(list)
        replies: dict[int, Any] = {}
        try:
            for number, (_, keys, _) in enumerate(calls):
                by_shard[self._cluster.owner(keys[0])].append(number)
            for shard, numbers in by_shard.items():
                carried = self._lanes[shard].carry([calls[number] for number in numbers])
                replies.update(zip(numbers, carried, strict=True))
                # Or shards that hang would add up their timeouts.
                if isinstance(carried[0], RedisTimeoutError):
                    raise carried[0]
        except RedisError as error:
            return [replies.get(number, error) for number in range(len(calls))]
        return [replies[number] for number in range(len(calls))]


class _Trip:
    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.replies: list[Any] = []
        self.away = threading.Lock()
        self.away.acquire()


class _Lane:
    """Whoever finds no trip to join leads the next one. So an idle server waits for nobody."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._next: _Trip | None = None
        self._door = threading.Lock()
        self._last_away = threading.Lock()

    def carry(self, calls: list[Call]) -> list[Any]:
        own = None
        # From the first line, as a worker's timeout may strike anywhere.
        try:
            with self._door:
                trip = self._next
                if trip is None or len(trip.calls) >= MOST_CALLS:
                    trip = own = self._next = _Trip()
                first = len(trip.calls)
                trip.calls += calls
            if own:
                self._lead(own)
        finally:
            if own:
                self._close(own)
                own.away.release()
        with trip.away:
            replies = trip.replies[first : first + len(calls)]
        return replies or [RedisError(CUT_SHORT)] * len(calls)

    def _lead(self, trip: _Trip) -> None:
        if (ahead := self._last_away).acquire(timeout=PATIENCE_SECONDS):
            ahead.release()
        self._close(trip)
        self._last_away = trip.away
        try:
            trip.replies = call_all(self._redis, trip.calls)
        except RedisError as error:
            trip.replies = [error] * len(trip.calls)

    def _close(self, trip: _Trip) -> None:
        with self._door:
            if self._next is trip:
                self._next = None
