"""Takes matches out of the store, by archiving or deleting them."""

from collections.abc import Iterable, Iterator

from redis import Redis

from doubloon.games.registry import MissingGameError, find_game
from doubloon.matches.refusals import NotFoundError, RefusedError
from doubloon.store import keys
from doubloon.store.indexes.rebuild import Indexes
from doubloon.store.log.archive import MARK, Archive, ArchiveError
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.log.event_store import EventStore
from doubloon.store.lua import load_script
from doubloon.store.players.ratings import Ratings, affects_ratings
from doubloon.store.tournaments.maintenance import TournamentMaintenance

BATCH_SIZE = 100
# A match that could not be archived is tried again after this long.
PAUSE_MS = 600_000


class Removal:
    def __init__(
        self,
        redis: Redis,
        events: EventStore,
        archive: Archive,
        indexes: Indexes,
        ratings: Ratings,
        tournaments: TournamentMaintenance,
    ) -> None:
        self._redis = redis
        self._events = events
        self._archive = archive
        self._indexes = indexes
        self._ratings = ratings
        self._tournaments = tournaments
        self._postpone = load_script(redis, "operations/lua/postpone_archiving.lua")

    def archive_ended(self, until: int) -> Iterator[Exception | None]:
        """Archives what ended by `until`, tournaments first. Yields each one's error, or None."""
        self._open_archive()
        yield from self._tournaments.archive_ended(until)
        while due := self._oldest_ended(until):
            for match_id in due:
                key, failure = keys.ended(keys.bucket_of(match_id)), None
                try:
                    self.archive(match_id)
                    self._redis.zrem(key, match_id)
                except (DamagedLogError, MissingGameError, ArchiveError, OSError) as error:
                    self._postpone([key], [match_id, until + PAUSE_MS])
                    failure = error if isinstance(error, ArchiveError | OSError) else None
                yield failure

    def archive(self, match_id: str) -> None:
        """Archives a match, unless it is live, deleted or archived already."""
        self._open_archive()
        with self._archive.locked():
            try:
                record = self._events.load_for_upkeep(match_id, uncached=True)
            except RefusedError:
                return
            if record.archived or not record.match.over:
                return
            if self._ratings.is_missing_result(record):
                # A result is rated only with its game, so this raises if that is missing.
                find_game(record.match.game.id, record.match.game.rules)
                self._ratings.add_result(record.match)
            self._archive.write(match_id, self._events.all_lines(match_id), foreign=record.foreign)
            self._events.remove(match_id, record, to_archive=True)

    def count_archived(self) -> int:
        with self._redis.pipeline(transaction=False) as pipeline:
            for bucket in keys.BUCKETS:
                pipeline.get(keys.archived(bucket))
            return sum(int(count or 0) for count in pipeline.execute())

    def why_no_archive(self) -> str | None:
        """Returns advice for the operator if matches were archived but the archive is missing."""
        if self._archive.is_marked():
            return None
        if not (self.count_archived() or self._redis.exists(keys.TOURNAMENTS_ARCHIVED)):
            return None
        advice = "matches have been archived: name their directory with --archive-dir"
        if where := self._archive.directory:
            return f"{advice}, which is not {where}. If it is lost, create the file {where / MARK}"
        return advice

    def delete(self, match_id: str, rated_games: Iterable[str] = ()) -> tuple[bool, set[str]]:
        """Returns whether the match existed, and the games whose ratings need a rebuild.

        Its result is looked for in `rated_games` too, as a damaged log does not name its game.
        """
        with self._archive.locked():
            found, games = self._delete_stored(match_id, rated_games)
            self._archive.remove(match_id)
        return found, games

    def _open_archive(self) -> None:
        if not self._archive.is_marked():
            if why := self.why_no_archive():
                raise ArchiveError(why)
            self._archive.create()
            self._archive.mark()

    def _oldest_ended(self, until: int) -> list[str]:
        with self._redis.pipeline(transaction=False) as pipeline:
            for bucket in keys.BUCKETS:
                pipeline.zrangebyscore(keys.ended(bucket), 0, until, 0, BATCH_SIZE, withscores=True)
            found = sorted((at, it.decode()) for part in pipeline.execute() for it, at in part)
        return [match_id for _, match_id in found[:BATCH_SIZE]]

    def _delete_stored(self, match_id: str, rated_games: Iterable[str]) -> tuple[bool, set[str]]:
        """Removes the rated result first, so that an interrupted deletion can be repeated."""
        games = {game for game in rated_games if self._ratings.has_result(game, match_id)}
        for game in games:
            self._ratings.remove_result(game, match_id)
        while True:
            try:
                record = self._events.load_for_upkeep(match_id, uncached=True)
            except NotFoundError:
                return False, games
            except DamagedLogError:
                record = None
            # Without the state of a live match, only a scan finds its entries in the indexes.
            if record is None or (record.is_outline and not record.match.over):
                self._events.remove(match_id, None)
                self._indexes.drop(match_id)
                return True, games
            match = record.match
            if affects_ratings(record):
                # Even if the result is not there yet: the tombstone stops a worker from adding it.
                self._ratings.remove_result(match.game.id, match_id)
                games.add(match.game.id)
            if self._events.remove(match_id, record):
                return True, games
