"""Reads logs as people really keep them. docs/audit.md lists the forms and the limits."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from doubloon.logfiles.decoding import (
    MOST_BYTES,
    Chunk,
    CutOffError,
    decoded,
    in_chunks,
    limited,
    unpacked,
)
from doubloon.logfiles.recognition import refuse_if_no_log
from doubloon.logfiles.scanner import Scanner
from doubloon.logfiles.wrappers import unwrapped
from doubloon.matches.entries import UnreadableLogError, ends_match

__all__ = ["MOST_BYTES", "in_chunks", "read_log"]


def read_log(
    chunks: Iterable[bytes], pace: Callable[[Iterable[Chunk]], Iterator[Chunk]] = iter
) -> Iterator[Any]:
    """The values that stand where one log's entries belong, for an audit to judge.

    A file that breaks off gives its whole entries, as a log that is not finished. Raises
    UnreadableLogError, possibly after some entries. `pace` can let other work run meanwhile.
    """
    # Unpacked first, so that a file past the limit is refused before any time goes into it.
    content = list(limited(unpacked(limited(chunks))))
    last = None
    try:
        for number, last in enumerate(unwrapped(Scanner(decoded(pace(content))))):
            if number == 0:
                refuse_if_no_log(last)
            yield last
    except CutOffError as error:
        if last is None or ends_match(last):
            where = "before its first entry is whole" if last is None else "after the match's end"
            raise UnreadableLogError(f"The file breaks off {where}.") from error
