"""From the bytes of one log to its entries."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from doubloon.logfiles.decoding import Chunk, CutOffError, decoded, in_chunks, limited, unpacked
from doubloon.logfiles.recognition import refuse_if_no_log
from doubloon.logfiles.scanner import Scanner
from doubloon.logfiles.wrappers import unwrapped
from doubloon.matches.entries import LogTooLargeError, UnreadableLogError, ends_match

IF_SEVERAL = "If the file holds several matches, `doubloon audit FILE` checks them at any size."


def read_log(content: bytes | Iterable[bytes]) -> Iterator[Any]:
    """The values that stand where one log's entries belong, for an audit to judge.

    `content` is the bytes, whole or in pieces, as from a file opened with "rb". A file that breaks
    off gives its whole entries, as a log that is not finished. Raises UnreadableLogError, possibly
    after some entries.
    """
    return read_paced(content, iter)


def read_paced(
    content: bytes | Iterable[bytes], pace: Callable[[Iterable[Chunk]], Iterator[Chunk]]
) -> Iterator[Any]:
    """`pace` hands on the unpacked chunks, and can let other work run between them."""
    chunks = in_chunks(content) if isinstance(content, bytes) else content
    try:
        # Unpacked first, so that a file past the limit is refused before any time goes into it.
        whole = list(limited(unpacked(limited(chunks))))
    except LogTooLargeError as error:
        error.add_note(IF_SEVERAL)
        raise
    last = None
    try:
        for number, last in enumerate(unwrapped(Scanner(decoded(pace(whole))))):
            if number == 0:
                refuse_if_no_log(last)
            yield last
    except CutOffError as error:
        if last is None or ends_match(last):
            where = "before its first entry is whole" if last is None else "after the match's end"
            raise UnreadableLogError(f"The file breaks off {where}.") from error
