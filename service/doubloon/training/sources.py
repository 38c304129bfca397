"""Takes logs one at a time from a file or from entries."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from io import TextIOBase
from os import PathLike
from pathlib import Path
from typing import IO, Any

from doubloon.logfiles.backups import Damage, Saved, read_saved
from doubloon.logfiles.decoder import CHUNK_BYTES, TruncatedError, in_chunks
from doubloon.logfiles.reader import check_is_log
from doubloon.matches.entries import UnreadableLogError, ends_match

Source = str | PathLike[str] | bytes | IO[bytes] | Iterable[Mapping[str, Any]]


def logs_in(source: Source) -> Iterator[list[Any]]:
    """Yields each log as a list of entries, which have not been validated."""
    if isinstance(source, str | PathLike):
        with Path(source).open("rb") as file:
            yield from logs_in(file)
    elif isinstance(source, TextIOBase):
        raise TypeError('Open the file as bytes, with mode "rb", or give its path.')
    elif isinstance(source, bytes):
        yield from _read(in_chunks(source))
    elif hasattr(source, "read"):
        yield from _read(iter(partial(source.read, CHUNK_BYTES), b""))
    else:
        # A mapping is probably a match. Treating it as one entry gives an error that says so.
        yield from _split([source] if isinstance(source, Mapping) else source)


def _read(chunks: Iterable[bytes]) -> Iterator[list[Any]]:
    single_unfinished_log = False
    try:
        for number, saved in enumerate(read_saved(chunks)):
            if isinstance(saved, Damage):
                raise UnreadableLogError(saved.cause)
            if not isinstance(saved, Saved):
                continue
            single_unfinished_log = not (number or saved.id or ends_match(saved.entries[-1]))
            yield saved.entries
    except TruncatedError:
        # A single truncated log counts as unfinished, as in an audit. A truncated data set has
        # lost whole matches, which is an error.
        if not single_unfinished_log:
            raise


def _split(entries: Iterable[Any]) -> Iterator[list[Any]]:
    log: list[Any] = []
    for entry in entries:
        if log and isinstance(entry, Mapping) and entry.get("seq") == 0:
            yield log
            log = []
        if not log:
            check_is_log(entry)
        log.append(entry)
    if log:
        yield log
