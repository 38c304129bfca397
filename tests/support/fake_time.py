"""A clock that tests advance, for a service in the test's own process."""

import time

from doubloon.matches.clocks import DAY_SECONDS
from doubloon.store import keys
from doubloon.store.log import records
from doubloon_workers.processes.sweeper import sweep


class FakeTime:
    """Starts a year ago, so that by Redis's real clock every deadline is already due."""

    def __init__(self, store, redis, work, monkeypatch):
        self._store, self._redis, self._work = store, redis, work
        self.now = int(1000 * (time.time() - 365 * DAY_SECONDS))
        monkeypatch.setattr(records, "time", self)

    def time_ns(self):
        return self.now * 1_000_000

    def advance(self, seconds):
        """Lets time pass with the service up, and then runs the work that is due."""
        self.now += round(1000 * seconds)
        self._redis.set(keys.HEARTBEAT, self.now)
        self.run_workers()

    def run_workers(self):
        sweep(self._store)
        self._work()

    def outage(self, seconds):
        """Lets time pass with no web server. The workers run before the outage is recorded."""
        down = self.now
        self.now += 1000 * seconds
        self.run_workers()
        self._redis.rpush(keys.OUTAGES, f"{down} {self.now}")
        self._store.uptime.outages = self._store.uptime.read()[1]
        self.advance(0)
