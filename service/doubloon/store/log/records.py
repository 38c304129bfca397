"""A match as the store holds it (Record), and changes that are not yet appended (Draft)."""

import hashlib
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from doubloon.matches import Match
from doubloon.matches.commands import Command
from doubloon.matches.entries import HEX_32_BYTES, Entry
from doubloon.matches.match import apply
from doubloon.matches.referee import next_entry
from doubloon.store.owners import NOBODY, Owner

# Fields of a match's private hash while it is live. The scripts add `blocks`, its size.
SECRET_FIELD = "secret"
OWNER_FIELD = "owner"
# This field marks a match that was imported from a data set.
FOREIGN_FIELD = "foreign"
# A live match's size is counted in blocks of so many entries, so that most moves do not change it.
BLOCK_ENTRIES = 128


def now() -> int:
    return time.time_ns() // 1_000_000


def blocks_of(match: Match | None) -> int:
    return 0 if match is None or match.over else match.seq // BLOCK_ENTRIES + 1


def token_field(token: str, key_hash: str | None = None) -> str:
    """The hash under which a token is stored.

    A token that a player got by joining includes their key's hash, so replacing the key revokes it.
    """
    # UTF-8 has no byte 0xFF, so no token can imitate this prefix.
    prefix = b"\xff" + key_hash.encode() if key_hash else b""
    return hashlib.sha256(prefix + token.encode(errors="surrogatepass")).hexdigest()


def tokens_in(private: Mapping[str, str]) -> dict[str, int]:
    """Maps each token's hash to its seat."""
    return {name: int(seat) for name, seat in private.items() if HEX_32_BYTES.fullmatch(name)}


@dataclass(frozen=True, slots=True)
class Record:
    match: Match
    private: Mapping[str, str] = field(repr=False)
    archived: bool = False

    @property
    def secret(self) -> bytes:
        """The secret behind the dice. It is empty once the match is over, as the log reveals it."""
        return bytes.fromhex(self.private.get(SECRET_FIELD, ""))

    @property
    def owner(self) -> Owner:
        stored = self.private.get(OWNER_FIELD)
        return Owner.decode(stored) if stored else NOBODY

    @property
    def foreign(self) -> bool:
        """Whether it came from a data set, whose players are not this server's of the same name."""
        return FOREIGN_FIELD in self.private

    def seat_of(self, token: str, key_hash: str | None = None) -> int | None:
        seat = self.private.get(token_field(token, key_hash))
        return None if seat is None else int(seat)


class SetChange(NamedTuple):
    """A write to a sorted set, atomic with an append. `add_now` uses the time as the score."""

    key: str
    action: Literal["add", "add_now", "remove"]
    member: str
    score: int = 0

    @classmethod
    def between(cls, old: set[str], new: set[str], member: str) -> list["SetChange"]:
        """The changes that move a member from the `old` sets to the `new`."""
        removed = [cls(key, "remove", member) for key in old - new]
        return [*removed, *(cls(key, "add", member) for key in new - old)]


class Reservation(NamedTuple):
    """An idempotency key that is stored with a new match. If it exists, the match is not stored."""

    key: str
    value: str
    seconds: int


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
        self.repairs: list[SetChange] = []
        """Index changes to make besides those that the entries cause."""
        self.reservation: Reservation | None = None
        self._match = base.match if base else None

    @property
    def changed(self) -> bool:
        return bool(self.entries or self.private or self.repairs)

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
        entry = next_entry(self._match, command, self.secret, now())
        self.add_entries([entry], apply(self._match, entry))
        self.decided.append(entry)

    def add_entries(self, entries: Sequence[Entry], match: Match) -> None:
        """Adds entries without checking them. They must be valid, and must lead to `match`."""
        self._match = match
        self.entries.extend(entries)

    def add_token(self, token: str, seat: int, key_hash: str | None = None) -> None:
        self.private[token_field(token, key_hash)] = str(seat)
