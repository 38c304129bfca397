"""Backups and data sets: many logs in one file. This is a stored format: see docs/backup.md."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, cast

import orjson
from marshmallow import Schema, ValidationError, fields

from doubloon.games import Json
from doubloon.games.fields import choice, flattened, integer, nullable, record, text
from doubloon.logfiles.decoding import CutOffError, decoded, unpacked
from doubloon.logfiles.recognition import refuse_if_no_log
from doubloon.logfiles.scanner import Scanner
from doubloon.logfiles.wrappers import unwrapped
from doubloon.matches.commands import in_hex, match_id
from doubloon.matches.entries import UnreadableLogError

BACKUP_FORMAT = 1

_OPENING = record("BackupOpening", "", record=choice(["backup"]), format=integer(), by=text())
_MATCH = record(
    "BackupMatch",
    "",
    record=choice(["match"]),
    id=match_id(),
    entries=integer(),
    secret=nullable(in_hex()),
    tokens=fields.Dict(keys=in_hex(), values=integer(), required=True),
)
_CLOSING = record("BackupClosing", "", record=choice(["end"]), matches=integer())


@dataclass
class Saved:
    """A log that no audit has seen yet, with what a backup holds beside it."""

    entries: list[Any] = field(default_factory=list)
    id: str | None = None
    length: int | None = None
    secret: str | None = field(default=None, repr=False)
    tokens: Mapping[str, int] = field(default_factory=dict, repr=False)
    """The seat of each token's hash."""


def opening(version: str) -> bytes:
    return orjson.dumps({"record": "backup", "format": BACKUP_FORMAT, "by": f"doubloon {version}"})


def heading(match: str, length: int, secret: str | None, tokens: Mapping[str, int]) -> bytes:
    """The line before a match's entries."""
    facts = {"id": match, "entries": length, "secret": secret, "tokens": tokens}
    return orjson.dumps({"record": "match", **facts}, option=orjson.OPT_SORT_KEYS)


def closing(matches: int) -> bytes:
    return orjson.dumps({"record": "end", "matches": matches})


def read_saved(chunks: Iterable[bytes]) -> Iterator[Saved]:
    """The logs of backups, data sets or single logs, holding only one in memory.

    Raises UnreadableLogError where it cannot go on, after giving the logs that it has read.
    """
    saved = None
    try:
        for item in _logs_and_entries(Scanner(decoded(unpacked(chunks)))):
            if isinstance(item, Saved):
                if saved:
                    yield saved
                saved = item
            else:
                assert saved
                saved.entries.append(item)
    except UnreadableLogError:
        if saved:
            yield saved
        raise
    if saved:
        yield saved


def _logs_and_entries(scanner: Scanner) -> Iterator[Any]:
    """An empty Saved for each log, and then its entries."""
    if not scanner.peek():
        raise UnreadableLogError("The file is empty.")
    headings: int | None = None
    length: int | None = None
    for value in unwrapped(scanner):
        match value:
            case {"record": "backup"}:
                if headings is not None:
                    raise CutOffError
                _check_opening(value)
                headings, length = 0, None
            case {"record": "end"}:
                promised = _loaded(_CLOSING, value)["matches"]
                if promised != headings:
                    found = f"{headings or 0} matches where its last line counts {promised}"
                    raise UnreadableLogError(f"The backup has lost lines: it has {found}.")
                headings, length = None, None
            case {"record": _}:
                facts = _loaded(_MATCH, value)
                headings, length = None if headings is None else headings + 1, 0
                scanner.renew()
                yield Saved([], facts["id"], facts["entries"], facts["secret"], facts["tokens"])
            case _:
                if length is None or (length and isinstance(value, dict) and value.get("seq") == 0):
                    refuse_if_no_log(value)
                    length = 0
                    scanner.renew()
                    yield Saved()
                length += 1
                yield value
    if headings is not None:
        raise CutOffError


def _check_opening(value: Json) -> None:
    version = value.get("format")
    if type(version) is int and version > BACKUP_FORMAT:
        raise UnreadableLogError(
            f"The backup has the newer format {version}, and this Doubloon reads format "
            f"{BACKUP_FORMAT}. Upgrade Doubloon."
        )
    _loaded(_OPENING, value)


def _loaded(schema: Schema, value: Json) -> Json:
    try:
        return cast(Json, schema.load(value))
    except ValidationError as error:
        path, said = next(flattened(error.messages))
        # The rest of the path may be a token's hash.
        fault = f"`{path.partition('.')[0]}`: {' '.join(said)}"
        raise UnreadableLogError(f"A line of the backup is damaged. {fault}") from None
