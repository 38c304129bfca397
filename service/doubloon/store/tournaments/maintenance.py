"""Finds, imports, repairs, archives and removes whole tournaments."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import orjson
from redis import Redis

from doubloon.games import Json
from doubloon.matches.entries import MATCH_ID
from doubloon.matches.refusals import NotFoundError
from doubloon.redisclient.connection import KEYS_PER_SCAN
from doubloon.store import keys
from doubloon.store.log.archive import Archive, ArchiveError
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.lua import load_script
from doubloon.store.tournaments.indexes import index_changes, member_of
from doubloon.store.tournaments.logs import TournamentLogs
from doubloon.store.tournaments.work import TournamentWork
from doubloon.tournaments.tournament import fold

# For each pass of the archiver.
MAX_ARCHIVED = 100


class Repair(NamedTuple):
    tournament_id: str
    added: int = 0
    removed: int = 0
    damage: str | None = None


class TournamentMaintenance:
    def __init__(
        self, redis: Redis, archive: Archive, logs: TournamentLogs, work: TournamentWork
    ) -> None:
        self._redis = redis
        self._logs = logs
        self._work = work
        self._archive = archive.of_tournaments()
        self._remove_archived = load_script(redis, "tournaments/lua/archive.lua")

    def ids(self) -> list[str]:
        """The ids of all tournaments. It uses no index."""
        found = self._redis.scan_iter(keys.tournament_entries("*"), KEYS_PER_SCAN)
        ids = {key.decode(errors="replace").rpartition(":")[2] for key in found}
        # The archive is read second, so that none is missed while it is being archived.
        return sorted(filter(MATCH_ID.fullmatch, ids.union(self._archive.match_ids())))

    def entries(self, tournament_id: str) -> list[Json]:
        """Empty if there is no such tournament. Raises DamagedLogError."""
        self._logs.forget(tournament_id)
        try:
            seq = self._logs.load(tournament_id).seq
        except NotFoundError:
            return []
        return list(map(orjson.loads, self._logs.lines(tournament_id, seq)))

    def extend(self, stored: Sequence[Json], missing: Sequence[Json]) -> bool:
        """Appends entries that have been audited. Returns False if the log is not `stored`."""
        tournament, before = fold([*stored, *missing]), fold(stored).status if stored else None
        changes = index_changes(tournament, before, missing, self._logs.owner(tournament.id))
        return self._logs.repair(tournament, stored, missing, changes)

    def rebuild(self) -> Iterator[Repair]:
        """Derives the lists and the due work from the logs. It is safe beside live play."""
        indexed = self._index_entries()
        for tournament_id in dict.fromkeys([*self.ids(), *indexed]):
            try:
                yield self._repair(tournament_id, indexed[tournament_id])
            except DamagedLogError as error:
                yield Repair(tournament_id, damage=str(error))

    def archive_ended(self, until: int) -> Iterator[Exception | None]:
        """Archives what ended by `until`, oldest first. Yields each one's error, or None."""
        ended: Any = self._redis.zrangebyscore(keys.TOURNAMENTS_ENDED, 0, until, 0, MAX_ARCHIVED)
        for tournament_id in map(bytes.decode, ended):
            failure = None
            try:
                if self._archive_one(tournament_id):
                    self._redis.zrem(keys.TOURNAMENTS_ENDED, tournament_id)
            except DamagedLogError:
                # It stays in the store. `rebuild` names it, and an import puts it back in line.
                self._redis.zrem(keys.TOURNAMENTS_ENDED, tournament_id)
            except (ArchiveError, OSError) as error:
                failure = error
            yield failure

    def remove(self, tournament_id: str) -> bool:
        """Returns whether it existed. It scans the lists, so it works on a damaged log too."""
        with self._archive.locked():
            was_archived = self._archive.holds(tournament_id)
            existed = self._redis.delete(keys.tournament_entries(tournament_id)) or was_archived
            self._archive.remove(tournament_id)
        self._logs.forget(tournament_id)
        self._remove_traces(tournament_id, self._index_entries(f"*-{tournament_id}")[tournament_id])
        return bool(existed)

    def _archive_one(self, tournament_id: str) -> bool:
        """Returns False if a worker has yet to abort its matches."""
        self._archive.create()
        with self._archive.locked():
            script_keys = keys.tournament_work(tournament_id)
            if not self._redis.exists(script_keys[0]):
                return True
            if self._work.unconfirmed(tournament_id, 1):
                return False
            entries = self.entries(tournament_id)
            self._archive.write(tournament_id, list(map(orjson.dumps, entries)), foreign=False)
            script_keys += [keys.TOURNAMENT_OWNERS, keys.TOURNAMENTS_ARCHIVED]
            head = [entries[-1]["seq"], entries[-1]["hash"], tournament_id]
            return bool(self._remove_archived(script_keys, head))

    def _repair(self, tournament_id: str, indexed: set[tuple[str, str]]) -> Repair:
        while entries := self.entries(tournament_id):
            tournament = fold(entries)
            changes = index_changes(tournament, None, entries, self._logs.owner(tournament_id))
            expected = {key for key, action in changes.items() if action == "add"}
            found = {key for key, member in indexed if member == member_of(tournament)}
            added, removed = expected - found, found - expected
            changes = dict.fromkeys(added, "add") | dict.fromkeys(removed, "remove")
            if self._logs.repair(tournament, entries, [], changes):
                return Repair(tournament_id, len(added), len(removed))
        self._remove_traces(tournament_id, indexed)
        return Repair(tournament_id, removed=len(indexed))

    def _remove_traces(self, tournament_id: str, indexed: set[tuple[str, str]]) -> None:
        for key, member in indexed:
            self._redis.zrem(key, member)
        self._work.drop(tournament_id)
        self._redis.hdel(keys.TOURNAMENT_OWNERS, tournament_id)
        self._redis.zrem(keys.TOURNAMENTS_ENDED, tournament_id)

    def _index_entries(self, pattern: str = "*") -> defaultdict[str, set[tuple[str, str]]]:
        """Each key and member, by tournament."""
        found = defaultdict[str, set[tuple[str, str]]](set)
        for key in self._redis.scan_iter(keys.ALL_TOURNAMENT_INDEXES, KEYS_PER_SCAN, "zset"):
            for member, _ in self._redis.zscan_iter(key, pattern, KEYS_PER_SCAN):
                text = member.decode(errors="replace")
                found[text.partition("-")[2]].add((key.decode(), text))
        return found
