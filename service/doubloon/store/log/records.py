"""A match as the store holds it, and changes to it that are not yet appended."""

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

# In a match's private hash while it is live, beside the count of `blocks` that the scripts keep.
SECRET_FIELD = "secret"
OWNER_FIELD = "owner"
# In that of a match from a data set.
FOREIGN_FIELD = "foreign"
# A live match's size is counted in blocks of so many entries, so that most moves leave it alone.
BLOCK_ENTRIES = 128


def now() -> int:
    return time.time_ns() // 1_000_000


def blocks_of(match: Match | None) -> int:
    return 0 if match is None or match.over else match.seq // BLOCK_ENTRIES + 1


def token_field(token: str, key_hash: str | None = None) -> str:
    """A token that a player got by joining is hashed with their key's hash, and so ends with it."""
    # No token can spell this prefix out, as UTF-8 has no 0xFF.
    prefix = b"\xff" + key_hash.encode() if key_hash else b""
    return hashlib.sha256(prefix + token.encode(errors="surrogatepass")).hexdigest()


def tokens_in(private: Mapping[str, str]) -> dict[str, int]:
    """The seat of each token's hash."""
    return {name: int(seat) for name, seat in private.items() if HEX_32_BYTES.fullmatch(name)}


@dataclass(frozen=True, slots=True)
class Record:
    match: Match
    private: Mapping[str, str] = field(repr=False)
    archived: bool = False

    @property
    def secret(self) -> bytes:
        """Empty once the match is over, when the log shows it."""
        return bytes.fromhex(self.private.get(SECRET_FIELD, ""))

    @property
    def owner(self) -> Owner:
        stored = self.private.get(OWNER_FIELD)
        return Owner.decode(stored) if stored else NOBODY

    @property
    def foreign(self) -> bool:
        """Whether it came from a data set. Its players are then not ours, whatever their names."""
        return FOREIGN_FIELD in self.private

    def seat_of(self, token: str, key_hash: str | None = None) -> int | None:
        seat = self.private.get(token_field(token, key_hash))
        return None if seat is None else int(seat)


class SetChange(NamedTuple):
    """A write to a sorted set that goes in with an append. `add_now` scores by the time."""

    key: str
    action: Literal["add", "add_now", "remove"]
    member: str
    score: int = 0

    @classmethod
    def between(cls, old: set[str], new: set[str], member: str) -> list["SetChange"]:
        """What moves a member from the `old` sets to the `new`."""
        removed = [cls(key, "remove", member) for key in old - new]
        return [*removed, *(cls(key, "add", member) for key in new - old)]


class Reservation(NamedTuple):
    """A key that goes in with a new match. If the key is there already, the match stays out."""

    key: str
    value: str
    seconds: int


class Draft:
    """Entries decided on top of a record. They count only once the store has appended them."""

    def __init__(self, base: Record | None, secret: bytes, owner: Owner = NOBODY) -> None:
        self.base = base
        self.secret = secret
        self.entries: list[Entry] = []
        self.decided: list[Entry] = []
        """Those that were not taken over from another log."""
        self.private = {} if base else {SECRET_FIELD: secret.hex()}
        if owner != NOBODY:
            self.private[OWNER_FIELD] = owner.encode()
        self.repairs: list[SetChange] = []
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
        kept = self.base.private if self.base else {}
        return Record(self.match, {**kept, **self.private} if self.private else kept)

    def execute(self, command: Command) -> None:
        entry = next_entry(self._match, command, self.secret, now())
        self.take_over([entry], apply(self._match, entry))
        self.decided.append(entry)

    def take_over(self, entries: Sequence[Entry], match: Match) -> None:
        """For the next entries, which are known to be sound and to lead to `match`."""
        self._match = match
        self.entries.extend(entries)

    def admit(self, token: str, seat: int, key_hash: str | None = None) -> None:
        self.private[token_field(token, key_hash)] = str(seat)
