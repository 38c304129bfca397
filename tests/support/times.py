"""Time that passes at once, for a service in this process."""

import time

from doubloon.matches.clocks import DAY_SECONDS
from doubloon.store import keys
from doubloon.store.log import records
from doubloon_workers.processes.sweeper import sweep


class Times:
    """It starts a year ago, so that the store's own clock never holds a deadline back."""

    def __init__(self, store, redis, work, monkeypatch):
        self._store, self._redis, self._work = store, redis, work
        self.now = int(1000 * (time.time() - 365 * DAY_SECONDS))
        monkeypatch.setattr(records, "time", self)

    def time_ns(self):
        return self.now * 1_000_000

    def go_on(self, seconds):
        """With the service up. The workers then do whatever is due."""
        self.now += round(1000 * seconds)
        self._redis.set(keys.HEARTBEAT, self.now)
        self.let_workers_run()

    def let_workers_run(self):
        sweep(self._store)
        self._work()

    def be_down(self, seconds):
        """With no web server. The workers still run, and are the first to see the time."""
        down = self.now
        self.now += 1000 * seconds
        self.let_workers_run()
        self._redis.rpush(keys.OUTAGES, f"{down} {self.now}")
        self._store.uptime.outages = self._store.uptime.read()[1]
        self.go_on(0)
