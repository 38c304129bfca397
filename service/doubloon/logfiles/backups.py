"""Backups and data sets: many logs in one file. This is a stored format: see docs/backup.md."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

import orjson
from marshmallow import Schema, ValidationError, fields

from doubloon.games import Json
from doubloon.games.fields import (
    boolean,
    choice,
    flattened,
    integer,
    nullable,
    optional,
    record,
    text,
)
from doubloon.logfiles.decoding import CutOffError, decoded, unpacked
from doubloon.logfiles.recognition import refuse_if_no_log
from doubloon.logfiles.scanner import Scanner
from doubloon.logfiles.wrappers import unwrapped
from doubloon.matches.commands import in_hex, match_id, player_name
from doubloon.matches.entries import UnreadableLogError

BACKUP_FORMAT = 2

_MARKS = ("archived", "foreign")
_RECORD = re.compile(r'\{\s{0,20}"record"')
_OPENING = record("BackupOpening", "", record=choice(["backup"]), format=integer(), by=text())
_MATCH = record(
    "BackupMatch",
    "",
    record=choice(["match"]),
    id=match_id(),
    entries=integer(),
    secret=nullable(in_hex()),
    tokens=fields.Dict(keys=in_hex(), values=integer(), required=True),
    archived=optional(boolean()),
    foreign=optional(boolean()),
)
_PLAYER = record(
    "BackupPlayer",
    "",
    record=choice(["player"]),
    name=player_name(),
    created_at=integer(),
    key_hash=nullable(in_hex()),
    keyed_at=integer(),
)
_CLOSING = record("BackupClosing", "", record=choice(["end"]), players=integer(), matches=integer())


class Account(NamedTuple):
    name: str
    created_at: int
    key_hash: str | None
    """None once the player is deleted."""
    keyed_at: int
    """When the key was set."""


class Damage(NamedTuple):
    """Lines of a backup that could not be read."""

    cause: str


@dataclass
class Saved:
    """A log that no audit has seen yet, with what a backup holds beside it."""

    entries: list[Any] = field(default_factory=list)
    id: str | None = None
    length: int | None = None
    secret: str | None = field(default=None, repr=False)
    tokens: Mapping[str, int] = field(default_factory=dict, repr=False)
    """The seat of each token's hash."""
    archived: bool = False
    foreign: bool = True
    """Unless a backup has it as one of its own server's matches."""


def opening(version: str) -> bytes:
    return orjson.dumps({"record": "backup", "format": BACKUP_FORMAT, "by": f"doubloon {version}"})


def heading(saved: Saved) -> bytes:
    """The line before a match's entries."""
    facts = {"id": saved.id, "entries": saved.length, "secret": saved.secret}
    tokens = dict(sorted(saved.tokens.items()))
    marks = {name: True for name in _MARKS if getattr(saved, name)}
    return orjson.dumps({"record": "match", **facts, "tokens": tokens, **marks})


def player(account: Account) -> bytes:
    return orjson.dumps({"record": "player", **account._asdict()})


def closing(players: int, matches: int) -> bytes:
    return orjson.dumps({"record": "end", "players": players, "matches": matches})


def read_saved(chunks: Iterable[bytes]) -> Iterator[Account | Saved | Damage]:
    """What backups, data sets or single logs hold, with only one log in memory.

    Raises UnreadableLogError where it cannot go on, after giving all that it has read.
    """
    saved = None
    try:
        for item in _Reader(Scanner(decoded(unpacked(chunks)))).items():
            if not isinstance(item, Account | Saved | Damage):
                assert saved
                saved.entries.append(item)
                continue
            if saved:
                yield saved
            saved = item if isinstance(item, Saved) else None
            if not saved:
                yield item
    except UnreadableLogError:
        if saved:
            yield saved
        raise
    if saved:
        yield saved


class _Reader:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        # What the backup that is open has held so far, and the entries of the log that is.
        self._seen: Counter[str] | None = None
        self._length: int | None = None

    def items(self) -> Iterator[Any]:
        """Each account, and for each log an empty Saved and then its entries."""
        if not self._scanner.peek():
            raise UnreadableLogError("The file is empty.")
        while True:
            try:
                for value in unwrapped(self._scanner):
                    yield from self._items_in(value)
                break
            except UnreadableLogError as error:
                # In a backup, a damaged line costs its own match and no other.
                if self._seen is None or not self._scanner.skip_to(_RECORD):
                    raise
                self._length = None
                yield Damage(str(error))
        if self._seen is not None:
            raise CutOffError

    def _items_in(self, value: Any) -> Iterator[Any]:
        match value:
            case {"record": "backup"}:
                unclosed, self._seen, self._length = self._seen is not None, None, None
                if unclosed:
                    raise CutOffError
                _check_opening(value)
                self._seen = Counter()
            case {"record": "end"}:
                seen, self._seen, self._length = self._seen, None, None
                _check_closing(value, seen or Counter())
            case {"record": "player"}:
                facts = _loaded(_PLAYER, value)
                self._begin("players", None)
                yield Account(*(facts[field] for field in Account._fields))
            case {"record": _}:
                facts = _loaded(_MATCH, value)
                self._begin("matches", 0)
                heading = (facts[name] for name in ("id", "entries", "secret", "tokens"))
                yield Saved([], *heading, **{name: facts.get(name, False) for name in _MARKS})
            case _:
                starts = isinstance(value, dict) and value.get("seq") == 0
                if self._length is None or (self._length and starts):
                    refuse_if_no_log(value)
                    self._begin("logs", 0)
                    yield Saved()
                self._length = (self._length or 0) + 1
                yield value

    def _begin(self, kind: str, length: int | None) -> None:
        if self._seen is not None:
            self._seen[kind] += 1
        self._length = length
        self._scanner.renew()


def _check_opening(value: Json) -> None:
    version = value.get("format")
    if type(version) is int and version > BACKUP_FORMAT:
        raise UnreadableLogError(
            f"The backup has the newer format {version}, and this Doubloon reads format "
            f"{BACKUP_FORMAT}. Upgrade Doubloon."
        )
    _loaded(_OPENING, value)


def _check_closing(value: Json, seen: Counter[str]) -> None:
    promised = _loaded(_CLOSING, value)
    for kind in ("players", "matches"):
        if promised[kind] != seen[kind]:
            found = f"{seen[kind]} {kind} where its last line counts {promised[kind]}"
            raise UnreadableLogError(f"The backup has lost lines: it has {found}.")


def _loaded(schema: Schema, value: Json) -> Json:
    try:
        return cast(Json, schema.load(value))
    except ValidationError as error:
        path, said = next(flattened(error.messages))
        # The rest of the path may be a token's hash.
        fault = f"`{path.partition('.')[0]}`: {' '.join(said)}"
        raise UnreadableLogError(f"A line of the backup is damaged. {fault}") from None
