"""Finds, imports, repairs and removes whole tournaments, for the operator's commands."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import orjson
from redis import Redis

from doubloon.games import Json
from doubloon.matches.entries import MATCH_ID
from doubloon.matches.refusals import RefusedError
from doubloon.redisclient.connection import KEYS_PER_SCAN
from doubloon.store import keys
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.tournaments.indexes import index_changes, member_of
from doubloon.store.tournaments.logs import TournamentLogs
from doubloon.store.tournaments.work import TournamentWork
from doubloon.tournaments.tournament import fold


class Repair(NamedTuple):
    tournament_id: str
    added: int = 0
    removed: int = 0
    damage: str | None = None


class TournamentMaintenance:
    def __init__(self, redis: Redis, logs: TournamentLogs, work: TournamentWork) -> None:
        self._redis = redis
        self._logs = logs
        self._work = work

    def ids(self) -> list[str]:
        """The ids of all tournaments. It uses no index."""
        found = self._redis.scan_iter(keys.tournament_entries("*"), KEYS_PER_SCAN)
        ids = {key.decode(errors="replace").rpartition(":")[2] for key in found}
        return sorted(filter(MATCH_ID.fullmatch, ids))

    def entries(self, tournament_id: str) -> list[Json]:
        """Empty if there is no such tournament. Raises DamagedLogError."""
        self._logs.forget(tournament_id)
        try:
            seq = self._logs.load(tournament_id).seq
        except RefusedError:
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

    def remove(self, tournament_id: str) -> bool:
        """Returns whether it existed. It scans the lists, so it works on a damaged log too."""
        existed = self._redis.delete(keys.tournament_entries(tournament_id))
        self._logs.forget(tournament_id)
        self._remove_traces(tournament_id, self._index_entries(f"*-{tournament_id}")[tournament_id])
        return bool(existed)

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

    def _index_entries(self, pattern: str = "*") -> defaultdict[str, set[tuple[str, str]]]:
        """Each key and member, by tournament."""
        found = defaultdict[str, set[tuple[str, str]]](set)
        for key in self._redis.scan_iter(keys.ALL_TOURNAMENT_INDEXES, KEYS_PER_SCAN, "zset"):
            for member, _ in self._redis.zscan_iter(key, pattern, KEYS_PER_SCAN):
                text = member.decode(errors="replace")
                found[text.partition("-")[2]].add((key.decode(), text))
        return found
