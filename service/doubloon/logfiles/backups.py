"""Backups and data sets: many logs in one file. This is a stored format: see docs/backup.md."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

import orjson
from marshmallow import Schema, ValidationError, fields, validate

from doubloon.games import Json
from doubloon.games.fields import (
    Pattern,
    array,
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
from doubloon.tournaments.entries import RECORD as TOURNAMENT_RECORD

BACKUP_FORMAT = 2

WEBHOOK_EVENTS = ("turn", "invited", "ended")

# The fields of a `match` line that are left out unless they have a value.
_EXTRAS = ("archived", "foreign", "created_by", "rematch_of", "untold_seats")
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
    created_by=optional(player_name()),
    rematch_of=optional(match_id()),
    untold_seats=optional(array(integer())),
    feed=fields.Dict(keys=text(), values=integer(least=1)),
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
_WEBHOOK = record(
    "BackupWebhook",
    "",
    record=choice(["webhook"]),
    player=player_name(),
    url=nullable(text()),
    events=array(choice(WEBHOOK_EVENTS)),
    secret=nullable(text("", Pattern("^whsec_[A-Za-z0-9+/]{43}=$", error="Must be a secret."))),
    created_at=integer(),
)
_SIGNING_KEY = record(
    "BackupKey",
    "",
    record=choice(["signing_key"]),
    private=hex_32_bytes(),
    created_at=integer(),
    revokes_past=boolean(),
)
_FEED = record(
    "BackupFeed",
    "",
    record=choice(["feed"]),
    dropped=fields.List(integer(), required=True, validate=validate.Length(equal=16)),
)
_FOOTER = record(
    "BackupFooter",
    "",
    record=choice(["end"]),
    players=integer(),
    matches=integer(),
    other_records=optional(integer(), 0),
)


class Account(NamedTuple):
    name: str
    created_at: int
    key_hash: str | None
    """None once the player is deleted."""
    keyed_at: int
    """When the key was set."""


class Webhook(NamedTuple):
    player: str
    url: str | None
    """None once the webhook is removed."""
    events: list[str]
    secret: str | None
    created_at: int

    def __repr__(self) -> str:
        """Leaves out the secret and the URL, which may hold one too."""
        return f"Webhook({self.player!r})"


class SigningKey(NamedTuple):
    private: str
    """An Ed25519 key, in hex."""
    created_at: int
    revokes_past: bool = False
    """Whether all earlier keys are revoked, so that an older backup does not bring them back."""

    def __repr__(self) -> str:
        return f"SigningKey(created_at={self.created_at})"


class DroppedFeed(NamedTuple):
    dropped: Sequence[int]
    """By bucket, the position of the last item that the feed has dropped."""


Line = Account | Webhook | SigningKey | DroppedFeed
"""A record that takes one line."""

# By the value of `record`: the type, its schema, and the count in the `end` line that has it.
_LINES: dict[str, tuple[Any, Schema, str]] = {
    "player": (Account, _PLAYER, "players"),
    "webhook": (Webhook, _WEBHOOK, "other_records"),
    "signing_key": (SigningKey, _SIGNING_KEY, "other_records"),
    "feed": (DroppedFeed, _FEED, "other_records"),
}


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
    created_by: str | None = None
    rematch_of: str | None = None
    untold_seats: Sequence[int] = ()
    """Those whose webhooks have yet to be told of the match's end."""
    feed: Mapping[str, int] | None = None
    """The positions of its items in the feed, by type. None if the file does not say."""


@dataclass
class SavedTournament:
    """A tournament's own log, which has not been audited yet."""

    in_backup: bool
    entries: list[Any] = field(default_factory=list)


Item = Line | Saved | SavedTournament | Damage


def header_line(version: str) -> bytes:
    return orjson.dumps({"record": "backup", "format": BACKUP_FORMAT, "by": f"doubloon {version}"})


def match_line(saved: Saved) -> bytes:
    """The line before a match's entries."""
    values = {"id": saved.id, "entries": saved.length, "secret": saved.secret}
    tokens = dict(sorted(saved.tokens.items()))
    extras = {name: value for name in _EXTRAS if (value := getattr(saved, name))}
    feed = {} if saved.feed is None else {"feed": saved.feed}
    return orjson.dumps({"record": "match", **values, "tokens": tokens, **extras, **feed})


def record_line(line: Line) -> bytes:
    name = next(name for name, (kind, _, _) in _LINES.items() if isinstance(line, kind))
    return orjson.dumps({"record": name, **line._asdict()})


def footer_line(players: int, matches: int, other_records: int) -> bytes:
    others = {"other_records": other_records} if other_records else {}
    return orjson.dumps({"record": "end", "players": players, "matches": matches, **others})


def read_saved(chunks: Iterable[bytes]) -> Iterator[Item]:
    """Yields the contents of a backup, a data set, a tournament or a log, with one log in memory.

    Raises UnreadableLogError if it cannot continue, after yielding everything read so far.
    """
    saved: Saved | SavedTournament | None = None
    try:
        for item in _Reader(Scanner(decode(decompress(chunks)))).items():
            if not isinstance(item, Item):
                assert saved
                saved.entries.append(item)
                continue
            if saved:
                yield saved
            saved = item if isinstance(item, Saved | SavedTournament) else None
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
        # The records read from the current backup, or None outside a backup.
        self._counts: Counter[str] | None = None
        self._skipped_lines = False
        self._in_tournament = False
        # The number of entries read from the current log, or None outside a log.
        self._length: int | None = None

    def items(self) -> Iterator[Any]:
        """Yields each Line and Damage, and for each log an empty holder and then its entries."""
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
                self._length, self._skipped_lines, self._in_tournament = None, True, False
                yield Damage(str(error))
        if self._counts is not None:
            raise TruncatedError

    def _items_in(self, value: Any) -> Iterator[Any]:
        was_in_tournament, self._in_tournament = self._in_tournament, False
        match value:
            case {"record": name} if name == TOURNAMENT_RECORD:
                if not was_in_tournament or value.get("type") == "created":
                    self._begin("other_records", None)
                    yield SavedTournament(in_backup=self._counts is not None)
                self._in_tournament = True
                yield value
            case {"record": "backup"}:
                unclosed, self._counts, self._length = self._counts is not None, None, None
                if unclosed:
                    raise TruncatedError
                _check_header(value)
                self._counts, self._skipped_lines = Counter(), False
            case {"record": "end"}:
                counts, self._counts, self._length = self._counts, None, None
                expected = _load(_FOOTER, value)
                # Lines that were skipped have been reported, and explain a shortfall.
                if not self._skipped_lines:
                    _check_counts(expected, counts or Counter())
            case {"record": str(name)} if self._counts is None and name in (*_LINES, "match"):
                # A data set must not bring keys, or pass its matches off as played here.
                raise UnreadableLogError(
                    f"It has a backup's `{name}` line, but not the first line of a backup."
                )
            case {"record": str(name)} if name in _LINES:
                kind, schema, counted_as = _LINES[name]
                values = _load(schema, value)
                self._begin(counted_as, None)
                yield kind(*(values[field] for field in kind._fields))
            case {"record": _}:
                values = _load(_MATCH, value)
                self._begin("matches", 0)
                heading = (values[name] for name in ("id", "entries", "secret", "tokens"))
                extras = {name: values[name] for name in (*_EXTRAS, "feed") if name in values}
                yield Saved([], *heading, **{"foreign": False, **extras})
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


def _check_counts(expected: Json, counts: Counter[str]) -> None:
    for kind in ("players", "matches", "other_records"):
        if expected[kind] != counts[kind]:
            what = kind.replace("_", " ")
            found = f"{counts[kind]} {what} where its last line counts {expected[kind]}"
            raise UnreadableLogError(f"The backup has lost lines: it has {found}.")


def _load(schema: Schema, value: Json) -> Json:
    try:
        return cast(Json, schema.load(value))
    except ValidationError as error:
        path, messages = next(flattened(error.messages))
        # Names only the top-level field, as the rest of the path may be a token's hash.
        fault = f"`{path.partition('.')[0]}`: {' '.join(messages)}"
        if path in ("name", "player"):
            fault = f"{fault.removesuffix('.')}. {GARBLED_NAME_HINT}"
        raise UnreadableLogError(f"A line of the backup is damaged. {fault}") from None
