"""Players and whole matches from a file into the store."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import StrEnum

from doubloon.logfiles.backups import Account, Saved
from doubloon.matches import Match, commands, replay
from doubloon.matches.audit import audit
from doubloon.matches.chance import SECRET_BYTES
from doubloon.matches.entries import Entry, UnreadableLogError, canonical, decode, in_stored_order
from doubloon.matches.refusals import RefusedError
from doubloon.services.housekeeping import Housekeeping
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.log.records import FOREIGN_FIELD, SECRET_FIELD, Draft, Record, tokens_in
from doubloon.store.players.accounts import KeyInUseError
from doubloon.store.store import Store


class Restored(StrEnum):
    ADDED = "added"
    EXTENDED = "brought up to date"
    UNCHANGED = "already there"
    OVERTAKEN = "already there with later moves"


class RestoreError(Exception):
    """A log stays out of the store. The message says why."""


class Restorer:
    def __init__(self, store: Store, *, keep_secrets: bool) -> None:
        self._store = store
        self._logs = store.events
        self._housekeeping = Housekeeping(store)
        self._keep_secrets = keep_secrets
        self.reseeded = 0

    def restore_player(self, account: Account) -> Restored:
        """Of the same player's two keys, the newer holds."""
        players = self._store.players
        while True:
            held = players.find_including_deleted(account.name)
            if held and (held.name, held.created_at) != (account.name, account.created_at):
                raise RestoreError("The store has another player of that name.")
            if held and held.keyed_at >= account.keyed_at:
                return Restored.UNCHANGED
            try:
                if players.save(held, account):
                    return Restored.EXTENDED if held else Restored.ADDED
            except KeyInUseError:
                raise RestoreError("The store has another player with that key.") from None

    def restore(self, saved: Saved, is_foreign: Callable[[Match], bool]) -> Restored:
        """Audits a log, and appends what the store lacks of it. No move is ever replaced.

        `is_foreign` sees the match once it has passed the audit, and may raise RestoreError.
        """
        _audit(saved)
        saved.entries = [in_stored_order(entry) for entry in saved.entries]
        match = replay(saved.entries)
        saved.foreign = is_foreign(match)
        try:
            restored = self._append(match, saved, {})
            self._settle(self._logs.load(match.id), saved)
        except DamagedLogError as error:
            raise RestoreError(
                f"The store has it, but damaged: delete that first. {error}"
            ) from None
        # What cannot be archived stays in the store, for as long as that has room.
        list(self._housekeeping.make_room())
        return restored

    def _append(self, match: Match, saved: Saved, tokens: Mapping[str, int]) -> Restored:
        """`tokens` are those of a copy that this one takes the place of."""
        held, lines = None, []
        with suppress(RefusedError):
            held = self._logs.load_afresh(match.id)
            lines = self._logs.lines(match.id, -1, held.match.seq)
        shared = _shared_entries(lines, saved.entries)
        if shared == len(saved.entries):
            if held and held.foreign and not saved.foreign and shared == len(lines):
                return self._replace(held, match, saved)
            return Restored.OVERTAKEN if len(lines) > shared else Restored.UNCHANGED
        if not all(decode(line)["command"]["type"] == "reseed" for line in lines[shared:]):
            raise _different(shared)
        if not match.over and (saved.foreign or not saved.secret):
            raise RestoreError("It is not over, and only a backup has the secret to play it on.")
        if held and saved.foreign:
            raise RestoreError("It is under way here, and only a backup may add to it.")
        if held and shared < len(lines):
            # An older backup has revived it, and nobody has played since.
            return self._replace(held, match, saved)
        if not match.over:
            # Nobody could move while the match lay in the backup.
            self._store.uptime.restart_clocks()
        if held:
            draft = self._logs.update(match.id, lambda it: self._take_over(it, match, saved))
        else:
            draft = Draft(None, b"")
            draft.private.update({token: str(seat) for token, seat in tokens.items()})
            self._take_over(draft, match, saved)
            if not self._logs.begin(draft):
                return self._append(match, saved, tokens)
        self.reseeded += len(draft.decided)
        if not draft.changed:
            return Restored.OVERTAKEN
        return Restored.EXTENDED if held else Restored.ADDED

    def _replace(self, held: Record, match: Match, saved: Saved) -> Restored:
        """The file has every move of `held`, so another import mends a run that is cut short."""
        with self._store.archive.locked():
            if self._logs.remove(match.id, held):
                self._store.archive.remove(match.id)
        restored = self._append(match, saved, tokens_in(held.private))
        return Restored.EXTENDED if restored is Restored.ADDED else restored

    def _take_over(self, draft: Draft, match: Match, saved: Saved) -> None:
        entries, head = saved.entries, draft.match.seq if draft.base else -1
        # A running server may have moved on since the logs were compared.
        if 0 <= head < len(entries) and entries[head]["hash"] != draft.match.hash:
            raise _different(head)
        if head >= len(entries) - 1:
            return
        draft.take_over(entries[head + 1 :], match)
        # No file gives a second token to a seat that has one.
        held = tokens_in(draft.record.private)
        for token, seat in saved.tokens.items():
            if token not in held and seat not in held.values():
                draft.private[token] = str(seat)
        if saved.foreign:
            draft.private[FOREIGN_FIELD] = "1"
        if saved.secret and not match.over:
            draft.secret = old = bytes.fromhex(saved.secret)
            # It may have ended since, and shown its secret. A seeded match must stay repeatable.
            if not (self._keep_secrets or match.seeded):
                draft.secret = secrets.token_bytes(SECRET_BYTES)
                draft.execute(commands.reseed(old, draft.secret))
            draft.private[SECRET_FIELD] = draft.secret.hex()

    def _settle(self, record: Record, saved: Saved) -> None:
        """Counts its result, and packs or archives it at once, to take no more room than it did."""
        match, store = record.match, self._store
        if match.rated and not (saved.foreign or record.foreign):
            store.ratings.import_result(match)
        if record.archived:
            # Its file may have been copied here, and then it is in no list yet.
            if record.foreign or not saved.foreign:
                store.indexes.repair(match.id)
        elif saved.archived and store.archive.directory:
            store.removal.archive(match.id)
        elif match.over:
            self._logs.pack(match)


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


def _different(seq: int) -> RestoreError:
    return RestoreError(f"The store has another log under its id, which differs at entry {seq}.")
