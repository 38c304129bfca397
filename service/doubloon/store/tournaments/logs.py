"""Reads and appends to tournaments' logs, with optimistic concurrency as for a match's.

The append that makes work due also records it: the tournament becomes due, and a match that must be
created, aborted or looked at becomes `unconfirmed` until a worker has done that.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import orjson
from redis import Redis
from rq.timeouts import JobTimeoutException

from doubloon.games import Json
from doubloon.matches.entries import MATCH_ID, NO_HASH, has_valid_hash
from doubloon.matches.refusals import Code, NotFoundError, RefusedError
from doubloon.store import keys
from doubloon.store.log.archive import Archive
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.log.draft import Reservation
from doubloon.store.log.reader import ENTRIES_PER_ROUND_TRIP, Yielding
from doubloon.store.log.records import now
from doubloon.store.lua import load_script
from doubloon.store.owners import NOBODY, Owner
from doubloon.store.tournaments.indexes import index_changes, member_of
from doubloon.store.work.outbox import Work
from doubloon.tournaments import rules
from doubloon.tournaments.entries import chain
from doubloon.tournaments.tournament import STATUS_AFTER, Tournament, fold

# Each conflict means that another writer made progress, so this only guards against a bug.
MAX_ATTEMPTS = 1000
# A process keeps the tournaments that it used last, up to so many entries and tournaments in all.
MAX_CACHED_ENTRIES = 200_000
MAX_CACHED_TOURNAMENTS = 200
# These entries make no step of the tournament due.
_NEED_NO_WORK = ("entered", "withdrew")

Decide = Callable[[Tournament], Sequence[Json]]
"""Returns the next events, or raises RefusedError. It runs again after each conflict."""


class TournamentLogs:
    """A loaded tournament is shared, and changes whenever this process reads or appends."""

    def __init__(
        self, redis: Redis, archive: Archive, notify_workers: Callable[[Work], None]
    ) -> None:
        self._redis = redis
        self._whole_archive = archive
        self._archive = archive.of_tournaments()
        self._notify_workers = notify_workers
        self._cache: OrderedDict[str, Tournament] = OrderedDict()
        self._read = load_script(redis, "tournaments/lua/read.lua")
        self._append_script = load_script(redis, "tournaments/lua/append.lua")

    def load(self, tournament_id: str, yielding: Yielding = iter) -> Tournament:
        """Returns the current tournament. Only the entries that the cache lacks are read."""
        if not MATCH_ID.fullmatch(tournament_id):
            raise no_such_tournament()
        tournament = self._cache.get(tournament_id)
        while True:
            head: list[Any] = [tournament.seq, tournament.hash] if tournament else [-1, ""]
            key = keys.tournament_entries(tournament_id)
            lines = self._read([key], [*head, ENTRIES_PER_ROUND_TRIP])
            if lines is None:
                if tournament and tournament.over and self._archive.holds(tournament_id):
                    return self._keep(tournament)
                self.forget(tournament_id)
                tournament = None
                continue
            is_archived = not (lines or tournament)
            for line in yielding(self._archive.read(tournament_id) if is_archived else lines):
                tournament = self._apply(tournament_id, tournament, line)
            if tournament is None:
                raise self._missing()
            if len(lines) < ENTRIES_PER_ROUND_TRIP:
                return self._keep(tournament)

    def create(self, event: Json, owner: Owner, reservation: Reservation | None) -> bool:
        """Returns False if its idempotency key is taken."""
        entries = chain([event], -1, NO_HASH, now())
        tournament = fold(entries)
        changes = index_changes(tournament, None, entries, owner)
        plan = {"owner": owner.encode(), "due": str(rules.open_until(tournament))}
        return self._append(tournament, [-1, ""], entries, changes, plan, reservation)

    def update(self, tournament_id: str, decide: Decide, yielding: Yielding = iter) -> Tournament:
        """Appends the events that `decide` returns, and returns the tournament after them."""
        for _ in range(MAX_ATTEMPTS):
            tournament = self.load(tournament_id, yielding)
            if not (events := decide(tournament)) or self.append(tournament, events):
                return tournament
        raise RefusedError(Code.UNAVAILABLE, "The tournament is changing too fast. Try again.")

    def append(self, tournament: Tournament, events: Sequence[Json]) -> bool:
        """Returns False if the log has moved on from `tournament`, or else applies the events."""
        head, status = [tournament.seq, tournament.hash], tournament.status
        entries = chain(events, tournament.seq, tournament.hash, now())
        types = {event["type"] for event in events}
        unconfirmed = [it["match"] for it in entries if it["type"] == "invited"]
        left = {it["name"] for it in events if it["type"] == "withdrew"}
        if left or "cancelled" in types:
            live = tournament.live.items()
            unconfirmed += [it for it, seating in live if not left or left.intersection(seating)]
        plan: Json = {"unconfirmed": _tagged(unconfirmed, entries[-1]["seq"])}
        if makes_work := bool(unconfirmed) or not types.issubset(_NEED_NO_WORK):
            plan["due"] = str(now())
        changes_status = not types.isdisjoint(STATUS_AFTER)
        if changes_status:
            plan["channel"] = keys.APPEND_CHANNEL
        if not types.isdisjoint(("finished", "cancelled")):
            plan["ended"] = str(entries[-1]["at"])
        owner = self.owner(tournament.id) if changes_status else NOBODY
        changes = index_changes(tournament, status, entries, owner)
        if not self._append(tournament, head, entries, changes, plan):
            return False
        for entry in entries:
            # Another request may have read it meanwhile.
            if entry["prev"] == tournament.hash:
                tournament.apply(entry)
        if makes_work:
            self._notify_workers(Work.TOURNAMENT)
        return True

    def repair(
        self,
        tournament: Tournament,
        stored: Sequence[Json],
        missing: Sequence[Json],
        changes: Mapping[str, str],
    ) -> bool:
        """For an import or a rebuild: appends `missing` to `stored`, and changes the indexes.

        `tournament` is the fold over both. A worker then looks at all its live matches. Returns
        False if the log is no longer `stored`.
        """
        if not (missing or self._redis.exists(keys.tournament_entries(tournament.id))):
            # It is archived, and has only its places in the lists.
            return self._append(tournament, [-1, ""], [], changes, {})
        head = [stored[-1]["seq"], stored[-1]["hash"]] if stored else [-1, ""]
        plan = {
            "unconfirmed": _tagged(tournament.live, tournament.seq),
            "channel": keys.APPEND_CHANNEL,
        }
        if tournament.live or not tournament.over:
            plan["due"] = str(now())
        if tournament.over:
            plan["ended"] = str((missing or stored)[-1]["at"])
        return self._append(tournament, head, missing, changes, plan)

    def lines(self, tournament_id: str, until: int = -1) -> Iterator[bytes]:
        """The encoded entries up to the seq `until`, or all, even of a damaged log."""
        key, start = keys.tournament_entries(tournament_id), 0
        while until < 0 or start <= until:
            stop = start + ENTRIES_PER_ROUND_TRIP - 1
            page: Any = self._redis.lrange(key, start, stop if until < 0 else min(stop, until))
            yield from page or self._archive.read(tournament_id)[start : until + 1 or None]
            if len(page) < ENTRIES_PER_ROUND_TRIP:
                return
            start = stop + 1

    def owner(self, tournament_id: str) -> Owner:
        stored: Any = self._redis.hget(keys.TOURNAMENT_OWNERS, tournament_id)
        return Owner.decode(stored.decode()) if stored else NOBODY

    def forget(self, tournament_id: str) -> None:
        self._cache.pop(tournament_id, None)

    def _append(
        self,
        tournament: Tournament,
        head: list[Any],
        entries: Sequence[Json],
        changes: Mapping[str, str],
        plan: Json,
        reservation: Reservation | None = None,
    ) -> bool:
        shared = keys.TOURNAMENT_OWNERS, keys.TOURNAMENTS_ENDED
        script_keys = [*keys.tournament_work(tournament.id), *shared, *changes]
        about = {"id": tournament.id, "member": member_of(tournament), "sets": [*changes.values()]}
        plan = {"unconfirmed": [], **about, **plan}
        if reservation:
            script_keys.append(reservation.key)
            plan["reservation"] = reservation.value, reservation.seconds
        lines = map(orjson.dumps, entries)
        return bool(self._append_script(script_keys, [*head, orjson.dumps(plan), *lines]))

    def _apply(self, tournament_id: str, tournament: Tournament | None, line: bytes) -> Tournament:
        try:
            entry = orjson.loads(line)
            seq, prev = (tournament.seq + 1, tournament.hash) if tournament else (0, NO_HASH)
            if tournament and entry["seq"] < seq and has_valid_hash(entry):
                return tournament  # Another request has applied it meanwhile.
            if (entry["seq"], entry["prev"]) != (seq, prev) or not has_valid_hash(entry):
                raise ValueError(f"its chain breaks at entry {seq}")
            if tournament is None:
                return Tournament(entry)
            tournament.apply(entry)
        except JobTimeoutException:
            self.forget(tournament_id)
            raise
        except Exception as error:
            # The fold trusts its input, so a damaged log can make it raise anything.
            self.forget(tournament_id)
            cause = f"{type(error).__name__}: {error}"
            raise DamagedLogError(f"Its log does not replay ({cause}).") from error
        return tournament

    def _missing(self) -> RefusedError:
        """Says "not found" only if that is certain, which it is not while the archive is absent."""
        if self._whole_archive.is_marked() or not self._redis.exists(keys.TOURNAMENTS_ARCHIVED):
            return no_such_tournament()
        detail = "This tournament may be in the archive, which is missing."
        return RefusedError(Code.UNAVAILABLE, detail)

    def _keep(self, tournament: Tournament) -> Tournament:
        cache, is_new = self._cache, tournament.id not in self._cache
        cache[tournament.id] = tournament
        cache.move_to_end(tournament.id)
        while is_new and len(cache) > 1:
            entries = sum(it.seq for it in cache.values())
            if len(cache) <= MAX_CACHED_TOURNAMENTS and entries <= MAX_CACHED_ENTRIES:
                break
            cache.popitem(last=False)
        return tournament


def _tagged(match_ids: Iterable[str], seq: int) -> list[str]:
    """With the seq, so that a worker who confirms a creation does not confirm a later abort too."""
    return [f"{match_id} {seq}" for match_id in match_ids]


def no_such_tournament() -> RefusedError:
    return NotFoundError("There is no tournament with this id.")
