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
from doubloon.logfiles.decoder import TruncatedError, decode, decompress
from doubloon.logfiles.reader import check_is_log
from doubloon.logfiles.scanner import Scanner
from doubloon.logfiles.wrappers import unwrap
from doubloon.matches.command_schemas import hex_32_bytes, match_id, player_name
from doubloon.matches.entries import GARBLED_NAME_HINT, UnreadableLogError

BACKUP_FORMAT = 2

_FLAGS = ("archived", "foreign")
_RECORD_START = re.compile(r'\{\s{0,20}"record"')
_HEADER = record("BackupHeader", "", record=choice(["backup"]), format=integer(), by=text())
_MATCH = record(
    "BackupMatch",
    "",
    record=choice(["match"]),
    id=match_id(),
    entries=integer(),
    secret=nullable(hex_32_bytes()),
    tokens=fields.Dict(keys=hex_32_bytes(), values=integer(), required=True),
    archived=optional(boolean()),
    foreign=optional(boolean()),
)
_PLAYER = record(
    "BackupPlayer",
    "",
    record=choice(["player"]),
    name=player_name(),
    created_at=integer(),
    key_hash=nullable(hex_32_bytes()),
    keyed_at=integer(),
)
_FOOTER = record("BackupFooter", "", record=choice(["end"]), players=integer(), matches=integer())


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

    def __str__(self) -> str:
        return f"Lines are skipped, up to the next player or match. {self.cause}"


@dataclass
class Saved:
    """A log that has not been audited yet, with the data from its `match` line in a backup."""

    entries: list[Any] = field(default_factory=list)
    id: str | None = None
    length: int | None = None
    secret: str | None = field(default=None, repr=False)
    tokens: Mapping[str, int] = field(default_factory=dict, repr=False)
    """Seat numbers, by the hash of the seat's token."""
    archived: bool = False
    foreign: bool = True
    """False only if a backup lists the match as played on its own server."""


def header_line(version: str) -> bytes:
    return orjson.dumps({"record": "backup", "format": BACKUP_FORMAT, "by": f"doubloon {version}"})


def match_line(saved: Saved) -> bytes:
    """The line before a match's entries."""
    values = {"id": saved.id, "entries": saved.length, "secret": saved.secret}
    tokens = dict(sorted(saved.tokens.items()))
    flags = {name: True for name in _FLAGS if getattr(saved, name)}
    return orjson.dumps({"record": "match", **values, "tokens": tokens, **flags})


def player_line(account: Account) -> bytes:
    return orjson.dumps({"record": "player", **account._asdict()})


def footer_line(players: int, matches: int) -> bytes:
    return orjson.dumps({"record": "end", "players": players, "matches": matches})


def read_saved(chunks: Iterable[bytes]) -> Iterator[Account | Saved | Damage]:
    """Yields the contents of a backup, a data set or a single log, with one log in memory.

    Raises UnreadableLogError if it cannot continue, after yielding everything read so far.
    """
    saved = None
    try:
        for item in _Reader(Scanner(decode(decompress(chunks)))).items():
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
        # The players and matches read from the current backup, or None outside a backup.
        self._counts: Counter[str] | None = None
        # The number of entries read from the current log, or None outside a log.
        self._length: int | None = None

    def items(self) -> Iterator[Any]:
        """Yields each Account and Damage, and for each log an empty Saved and then its entries."""
        if not self._scanner.peek():
            raise UnreadableLogError("The file is empty.")
        while True:
            try:
                for value in unwrap(self._scanner):
                    yield from self._items_in(value)
                break
            except UnreadableLogError as error:
                # In a backup, skips to the next record, so that only one match or player is lost.
                if self._counts is None or not self._scanner.skip_to(_RECORD_START):
                    raise
                self._length = None
                yield Damage(str(error))
        if self._counts is not None:
            raise TruncatedError

    def _items_in(self, value: Any) -> Iterator[Any]:
        match value:
            case {"record": "backup"}:
                unclosed, self._counts, self._length = self._counts is not None, None, None
                if unclosed:
                    raise TruncatedError
                _check_header(value)
                self._counts = Counter()
            case {"record": "end"}:
                counts, self._counts, self._length = self._counts, None, None
                _check_footer(value, counts or Counter())
            case {"record": "player"}:
                values = _load(_PLAYER, value)
                self._begin("players", None)
                yield Account(*(values[field] for field in Account._fields))
            case {"record": _}:
                values = _load(_MATCH, value)
                self._begin("matches", 0)
                heading = (values[name] for name in ("id", "entries", "secret", "tokens"))
                yield Saved([], *heading, **{name: values.get(name, False) for name in _FLAGS})
            case _:
                starts = isinstance(value, dict) and value.get("seq") == 0
                if self._length is None or (self._length and starts):
                    check_is_log(value)
                    self._begin("logs", 0)
                    yield Saved()
                self._length = (self._length or 0) + 1
                yield value

    def _begin(self, kind: str, length: int | None) -> None:
        if self._counts is not None:
            self._counts[kind] += 1
        self._length = length
        self._scanner.reset_limits()


def _check_header(value: Json) -> None:
    version = value.get("format")
    if type(version) is int and version > BACKUP_FORMAT:
        raise UnreadableLogError(
            f"The backup has the newer format {version}, and this Doubloon reads format "
            f"{BACKUP_FORMAT}. Upgrade Doubloon."
        )
    _load(_HEADER, value)


def _check_footer(value: Json, counts: Counter[str]) -> None:
    expected = _load(_FOOTER, value)
    for kind in ("players", "matches"):
        if expected[kind] != counts[kind]:
            found = f"{counts[kind]} {kind} where its last line counts {expected[kind]}"
            raise UnreadableLogError(f"The backup has lost lines: it has {found}.")


def _load(schema: Schema, value: Json) -> Json:
    try:
        return cast(Json, schema.load(value))
    except ValidationError as error:
        path, messages = next(flattened(error.messages))
        # Names only the top-level field, as the rest of the path may be a token's hash.
        fault = f"`{path.partition('.')[0]}`: {' '.join(messages)}"
        if path == "name":
            fault = f"{fault.removesuffix('.')}. {GARBLED_NAME_HINT}"
        raise UnreadableLogError(f"A line of the backup is damaged. {fault}") from None
