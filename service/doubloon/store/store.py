"""The parts of the store, wired to one Redis."""

from redis import Redis

from doubloon.matches import Match
from doubloon.store import listing
from doubloon.store.archive import Archive
from doubloon.store.indexes import Indexes
from doubloon.store.jobs import Jobs
from doubloon.store.logs import Logs
from doubloon.store.outbox import Outbox
from doubloon.store.wakeups import Wakeups


class Store:
    """One for each process."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self.jobs = Jobs(redis)
        self.logs = Logs(redis, self.jobs.announce)
        self.archive = Archive(redis, self.logs)
        self.indexes = Indexes(redis, self.logs)
        self.outbox = Outbox(redis)
        self.wakeups = Wakeups(redis)

    def newest(
        self, limit: int, game: str | None, status: str | None, cursor: str | None
    ) -> tuple[list[Match], str | None]:
        """A page of listed matches, and the cursor of the next page if there is one."""
        ids, following = listing.page(self._redis, game, status, limit, cursor)
        matches = [self.logs.load(match_id).match for match_id in ids]
        # A match may have moved on since the list was read.
        return [match for match in matches if status in (None, match.status)], following
