"""The parts of the store, wired together."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Self

from redis import Redis

from doubloon.matches import Match
from doubloon.matches.players import player_id
from doubloon.matches.refusals import RefusedError
from doubloon.redisclient.connection import connect
from doubloon.redisclient.group_commit import Trips
from doubloon.store.indexes import lists
from doubloon.store.indexes.active_matches import (
    ActiveMatches,
    count_invitations_from,
    read_active_matches,
)
from doubloon.store.indexes.rebuild import Indexes
from doubloon.store.location import Location
from doubloon.store.log.archive import Archive
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.log.event_store import EventStore
from doubloon.store.log.idempotency import IdempotentRequest
from doubloon.store.log.notifications import Wakeups
from doubloon.store.operations.backups import Backups
from doubloon.store.operations.capacity import Capacity
from doubloon.store.operations.health import Health
from doubloon.store.operations.metrics import Metrics
from doubloon.store.operations.removal import Removal
from doubloon.store.operations.uptime import Uptime
from doubloon.store.owners import Owner
from doubloon.store.players.accounts import Players
from doubloon.store.players.matchmaking import Matchmaker
from doubloon.store.players.presence import Presence
from doubloon.store.players.ratings import Ratings
from doubloon.store.work.analyses import Analyses
from doubloon.store.work.outbox import Outbox
from doubloon.store.work.queues import JobQueues
from doubloon.store.work.set_aside import SetAside

MATCHES_PER_TRIP = 32
# A move waits this long at most for a job queue that is on a Redis of its own.
QUEUE_TIMEOUT_SECONDS = 1


class Store:
    """One for each process."""

    def __init__(
        self, redis: Redis, queue: Redis | None = None, archive_dir: Path | None = None
    ) -> None:
        """`queue` holds what may be lost, and is `redis` if left out."""
        self._redis = redis
        self._queue = redis if queue is None else queue
        self.queues = JobQueues(self._queue)
        self.metrics = Metrics(self._queue)
        self.health = Health(redis, self._queue)
        self.outbox = Outbox(redis)
        self.set_aside = SetAside(redis, self.outbox)
        self.archive = Archive(archive_dir)
        self.trips = Trips(redis)
        self.events = EventStore(
            redis, self.trips, self.queues.notify, self.archive, self.set_aside, self.metrics
        )
        self.players = Players(redis)
        self.ratings = Ratings(redis)
        self.uptime = Uptime(redis)
        self.capacity = Capacity(redis)
        self.presence = Presence(redis)
        self.matchmaker = Matchmaker(redis, self.events, self.queues.notify, self.set_aside)
        self.backups = Backups(redis, self.events, self.archive, self.ratings)
        self.indexes = Indexes(redis, self.events, self.ratings)
        self.removal = Removal(redis, self.events, self.archive, self.indexes, self.ratings)
        self.analyses = Analyses(redis, self.outbox, self.capacity, self.queues.notify)
        self.wakeups = Wakeups(redis)

    @classmethod
    def at(cls, location: Location) -> Self:
        redis = connect(location.url, location.replicas)
        if location.queue_url:
            queue = connect(location.queue_url, timeout=QUEUE_TIMEOUT_SECONDS)
        else:
            queue = connect(location.url)
        return cls(redis, queue, location.archive_dir)

    def close(self) -> None:
        self._redis.close()
        self._queue.close()

    def newest(
        self,
        limit: int,
        game: str | None,
        status: str | None,
        cursor: str | None,
        player: str | None = None,
        *,
        unlisted_too: bool = False,
    ) -> tuple[list[Match], str | None]:
        """A page of matches, and the cursor of the next page if there is one.

        Only a player's own list has unlisted matches.
        """
        if player and self.players.deleted([player]):
            return [], None
        owners = [lists.player_suffix(player and player_id(player), listed=True)]
        if player and unlisted_too:
            owners.append(lists.player_suffix(player_id(player), listed=False))
        ids, following = lists.page(self._redis, owners, game, status, limit, cursor)
        # A match may have moved on since the list was read.
        return [it for it in self.readable(ids) if status in (None, it.status)], following

    def trim_lists(self, most_bytes: float) -> int:
        return lists.trim(self._redis, most_bytes)

    def active_matches(self, player: str) -> ActiveMatches:
        return read_active_matches(self._redis, player_id(player))

    def invitations_from(self, owner: Owner, player: str) -> int:
        """How many of the player's unanswered invitations come from the owner's address."""
        return count_invitations_from(self._redis, player_id(player), owner.address)

    def created_by(self, request: IdempotentRequest) -> tuple[str, list[str | None]] | None:
        """The match id and tokens that the same request got before. Raises KeyReusedError."""
        return request.made_before(self._redis)

    def readable(self, match_ids: Iterable[str]) -> Iterator[Match]:
        """A log that is gone or damaged keeps no other from a list."""
        unread = iter(match_ids)
        while some := list(islice(unread, MATCHES_PER_TRIP)):
            for outcome in self.trips.run_all(list(map(self.events.loading, some))):
                if not isinstance(outcome, Exception):
                    yield outcome.match
                elif not isinstance(outcome, RefusedError | DamagedLogError):
                    raise outcome
