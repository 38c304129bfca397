"""Imports players, matches and tournaments from a backup or a data set."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import StrEnum

from doubloon.games import Json
from doubloon.logfiles.backups import Account, Saved
from doubloon.matches import Match, commands, replay
from doubloon.matches.audit import audit
from doubloon.matches.chance import SECRET_BYTES
from doubloon.matches.entries import Entry, UnreadableLogError, canonical, decode, in_stored_order
from doubloon.matches.refusals import NotFoundError
from doubloon.services.housekeeping import Housekeeping
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.log.draft import Draft, Imported
from doubloon.store.log.records import FOREIGN_FIELD, SECRET_FIELD, Record, tokens_in
from doubloon.store.players.accounts import KeyInUseError
from doubloon.store.store import Store
from doubloon.tournaments import entries as tournament_entries


class Restored(StrEnum):
    ADDED = "added"
    EXTENDED = "brought up to date"
    UNCHANGED = "already there"
    AHEAD = "already there with later moves"


class RestoreError(Exception):
    """A log or a player was not imported. The message says why."""


class Restorer:
    def __init__(self, store: Store, *, keep_secrets: bool) -> None:
        self._store = store
        self._events = store.events
        self._housekeeping = Housekeeping(store)
        self._keep_secrets = keep_secrets
        self.reseeded = 0

    def restore_player(self, account: Account) -> Restored:
        """If the store has the player already, the newer of the two keys is kept."""
        players = self._store.players
        while True:
            stored = players.find_including_deleted(account.name)
            if stored and (stored.name, stored.created_at) != (account.name, account.created_at):
                raise RestoreError("The store has another player of that name.")
            if stored and stored.keyed_at >= account.keyed_at:
                return Restored.UNCHANGED
            try:
                if players.save(stored, account):
                    return Restored.EXTENDED if stored else Restored.ADDED
            except KeyInUseError:
                raise RestoreError("The store has another player with that key.") from None

    def restore_tournament(self, entries: Sequence[Json]) -> Restored:
        """Appends what the store lacks of a log that has been audited."""
        tournaments = self._store.tournament_maintenance
        while True:
            try:
                stored = tournaments.entries(entries[0]["tournament"])
            except DamagedLogError as error:
                raise _damaged(error) from None
            for seq, (one, other) in enumerate(zip(stored, entries, strict=False)):
                if one["hash"] != other["hash"]:
                    raise _different(seq)
            if len(stored) >= len(entries):
                return Restored.AHEAD if len(stored) > len(entries) else Restored.UNCHANGED
            list(self._housekeeping.make_room())
            missing = [*map(tournament_entries.in_stored_order, entries[len(stored) :])]
            if tournaments.extend(stored, missing):
                return Restored.EXTENDED if stored else Restored.ADDED

    def restore(self, saved: Saved, is_foreign: Callable[[Match], bool]) -> Restored:
        """Audits a log, and appends what the store lacks of it. No move is ever replaced.

        `is_foreign` says whether the audited match is from a data set, or raises RestoreError.
        """
        _audit(saved)
        saved.entries = [in_stored_order(entry) for entry in saved.entries]
        match = replay(saved.entries)
        saved.foreign = is_foreign(match)
        try:
            restored = self._append(match, saved, {})
            self._finish(self._events.load(match.id), saved)
        except DamagedLogError as error:
            raise _damaged(error) from None
        # Failures are ignored: a match that cannot be archived stays in Redis while there is room.
        list(self._housekeeping.make_room())
        return restored

    def _append(self, match: Match, saved: Saved, tokens: Mapping[str, int]) -> Restored:
        """`tokens` are those of a stored copy that this one replaces."""
        stored, lines = None, []
        with suppress(NotFoundError):
            stored = self._events.load_uncached(match.id)
            lines = self._events.lines(match.id, -1, stored.match.seq)
        shared = _shared_entries(lines, saved.entries)
        if shared == len(saved.entries):
            if stored and stored.foreign and not saved.foreign and shared == len(lines):
                return self._replace(stored, match, saved)
            return Restored.AHEAD if len(lines) > shared else Restored.UNCHANGED
        if not all(decode(line)["command"]["type"] == "reseed" for line in lines[shared:]):
            raise _different(shared)
        if not match.over and (saved.foreign or not saved.secret):
            raise RestoreError("It is not over, and only a backup has the secret to play it on.")
        if stored and saved.foreign:
            raise RestoreError("It is under way here, and only a backup may add to it.")
        if stored and shared < len(lines):
            # An older backup was imported and reseeded, and nobody has moved since.
            return self._replace(stored, match, saved)
        if not match.over:
            # The time that the match spent in the backup must not count against its turn clock.
            self._store.uptime.restart_clocks()
        if stored:
            draft = self._events.update(
                match.id, lambda it: self._add_missing_entries(it, match, saved)
            )
        else:
            draft = Draft(None, b"")
            draft.private.update({token: str(seat) for token, seat in tokens.items()})
            self._add_missing_entries(draft, match, saved)
            if not self._events.create(draft):
                return self._append(match, saved, tokens)
        self.reseeded += len(draft.decided)
        if not draft.changed:
            return Restored.AHEAD
        return Restored.EXTENDED if stored else Restored.ADDED

    def _replace(self, stored: Record, match: Match, saved: Saved) -> Restored:
        """Not atomic, but the file has every stored move, so importing again repairs a crash."""
        with self._store.archive.locked():
            if self._events.remove(match.id, stored):
                self._store.archive.remove(match.id)
        restored = self._append(match, saved, tokens_in(stored.private))
        return Restored.EXTENDED if restored is Restored.ADDED else restored

    def _add_missing_entries(self, draft: Draft, match: Match, saved: Saved) -> None:
        entries, head = saved.entries, draft.match.seq if draft.base else -1
        # A running server may have moved on since the logs were compared.
        if 0 <= head < len(entries) and entries[head]["hash"] != draft.match.hash:
            raise _different(head)
        if head >= len(entries) - 1:
            return
        draft.add_entries(entries[head + 1 :], match)
        draft.imported = Imported(saved.feed, saved.untold_seats)
        # A file must not add a second token to a seat that has one.
        existing = tokens_in(draft.record.private)
        for token, seat in saved.tokens.items():
            if token not in existing and seat not in existing.values():
                draft.private[token] = str(seat)
        draft.set_creator(saved.created_by)
        if saved.foreign:
            draft.private[FOREIGN_FIELD] = "1"
        if saved.secret and not match.over:
            draft.secret = old = bytes.fromhex(saved.secret)
            # The match may have ended and revealed its secret since the backup, so it gets a
            # new one. A seeded match keeps its own, to stay repeatable.
            if not (self._keep_secrets or match.seeded):
                draft.secret = secrets.token_bytes(SECRET_BYTES)
                draft.execute(commands.reseed(old, draft.secret))
            draft.private[SECRET_FIELD] = draft.secret.hex()

    def _finish(self, record: Record, saved: Saved) -> None:
        """Rates and links the match, and compacts or archives it at once, to save memory."""
        match, store = record.match, self._store
        if match.rated and not (saved.foreign or record.foreign):
            store.ratings.import_result(match)
        if saved.rematch_of:
            store.rematches.link(saved.rematch_of, match.id)
        if record.archived:
            # If its file was copied into the archive by hand, it is in no list yet.
            if record.foreign or not saved.foreign:
                store.indexes.repair(match.id)
        elif saved.archived and store.archive.directory:
            store.removal.archive(match.id)
        elif match.over:
            store.compactor.compact(match)


def _audit(saved: Saved) -> None:
    if saved.length not in (None, len(saved.entries)):
        raise RestoreError(f"The backup holds {len(saved.entries)} of its {saved.length} entries.")
    try:
        report = audit(saved.entries, match_id=saved.id, secret=saved.secret)
    except UnreadableLogError as error:
        raise RestoreError(str(error)) from None
    if report.fault:
        raise RestoreError(f"Its {report.fault}")
    if any(seat >= len(saved.entries[0]["command"]["seats"]) for seat in saved.tokens.values()):
        raise RestoreError("One of its tokens is for a seat that it does not have.")


def _shared_entries(lines: list[bytes], entries: Sequence[Entry]) -> int:
    for seq, (line, entry) in enumerate(zip(lines, entries, strict=False)):
        if canonical(decode(line)) != canonical(entry):
            return seq
    return min(len(lines), len(entries))


def _damaged(error: DamagedLogError) -> RestoreError:
    return RestoreError(f"The store has it, but damaged: delete that first. {error}")


def _different(seq: int) -> RestoreError:
    return RestoreError(f"The store has another log under its id, which differs at entry {seq}.")
