"""A draft: where commands go to the referee, and their entries wait to be appended."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from doubloon.matches import Match
from doubloon.matches.commands import Command
from doubloon.matches.entries import Entry
from doubloon.matches.referee import next_entry
from doubloon.store.log.records import (
    CREATOR_FIELD,
    OWNER_FIELD,
    REMATCH_OF_FIELD,
    SECRET_FIELD,
    Record,
    SetChange,
    now,
    token_field,
)
from doubloon.store.owners import NOBODY, Owner


class Reservation(NamedTuple):
    """An idempotency key that is stored with a new match. If it exists, the match is not stored."""

    key: str
    value: str
    seconds: int


class Imported(NamedTuple):
    """What the feed and the webhooks have already told of a match that is being imported."""

    feed_positions: Mapping[str, int] | None
    """By the type of item. None if the file does not say."""
    untold_seats: Collection[int]
    """Those whose webhooks have yet to be told of the match's end."""


class Draft:
    """New entries on top of a record. They take effect only once the store has appended them."""

    def __init__(self, base: Record | None, secret: bytes, owner: Owner = NOBODY) -> None:
        self.base = base
        self.secret = secret
        self.entries: list[Entry] = []
        self.decided: list[Entry] = []
        """The entries that were decided here, and not copied from another log."""
        self.private = {} if base else {SECRET_FIELD: secret.hex()}
        if owner != NOBODY:
            self.private[OWNER_FIELD] = owner.encode()
        self.extra_index_changes: list[SetChange] = []
        """Index changes to make besides those that the entries cause."""
        self.reservation: Reservation | None = None
        self.imported: Imported | None = None
        self._match = base.match if base else None

    @property
    def changed(self) -> bool:
        return bool(self.entries or self.private or self.extra_index_changes)

    @property
    def match(self) -> Match:
        assert self._match is not None, "a new match's first command creates it"
        return self._match

    @property
    def record(self) -> Record:
        stored = self.base.private if self.base else {}
        return Record(self.match, {**stored, **self.private} if self.private else stored)

    def execute(self, command: Command) -> None:
        """Has the referee turn the command into the next entry. Raises RefusedError."""
        entry, self._match = next_entry(self._match, command, self.secret, now())
        self.entries.append(entry)
        self.decided.append(entry)

    def add_entries(self, entries: Sequence[Entry], match: Match) -> None:
        """Adds entries without checking them. They must be valid, and must lead to `match`."""
        self._match = match
        self.entries.extend(entries)

    def set_creator(self, player: str | None) -> None:
        if player:
            self.private[CREATOR_FIELD] = player
            self._match = self.match._replace(created_by=player)

    def link_as_rematch_of(self, match_id: str) -> None:
        """This new match is then stored only if that match has no rematch yet."""
        self.private[REMATCH_OF_FIELD] = match_id

    def add_token(self, token: str, seat: int, key_hash: str | None = None) -> None:
        self.private[token_field(token, key_hash)] = str(seat)
