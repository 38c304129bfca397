"""From a file's bytes to its text, a piece at a time."""

import codecs
import json
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain

from doubloon.matches.entries import LogTooLargeError, UnreadableLogError

MOST_BYTES = 32 * 2**20
CHUNK_BYTES = 64 * 1024
# Beyond one for each kilobyte of content. Empty members cost time and count towards no size.
MOST_GZIP_MEMBERS = 1000

GZIP_MAGIC = b"\x1f\x8b"
OTHER_PACKINGS = {b"PK\3\4": "zip", b"BZh": "bzip2", b"\xfd7zX": "xz", b"(\xb5/\xfd": "zstd"}

Chunk = bytes | None
"""None stands last in content whose packing broke off."""


class CutOffError(UnreadableLogError):
    def __init__(self) -> None:
        super().__init__("The file breaks off before its end.")


def too_large() -> LogTooLargeError:
    return LogTooLargeError(f"The log is over the limit of {MOST_BYTES >> 20} MiB, unpacked.")


def limited(chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    size = 0
    for chunk in chunks:
        size += len(chunk or b"")
        if size > MOST_BYTES:
            raise too_large()
        yield chunk


def in_chunks(content: bytes) -> Iterator[bytes]:
    return (content[start : start + CHUNK_BYTES] for start in range(0, len(content), CHUNK_BYTES))


def unpacked(chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    """Goes by the content, as a name or a header may be wrong or missing."""
    start, chunks = _with_start(chunks)
    for magic, packing in OTHER_PACKINGS.items():
        if start.startswith(magic):
            raise UnreadableLogError(f"The file is packed with {packing}: unpack it, or use gzip.")
    yield from _gunzipped(chunks) if start.startswith(GZIP_MAGIC) else chunks


def decoded(chunks: Iterable[Chunk]) -> Iterator[str]:
    """Bytes that are no UTF-8 become lone surrogates, which leaves them to their own entry."""
    start, chunks = _with_start(chunks)
    # json's own detection, which knows byte-order marks and UTF-16.
    encoding = json.detect_encoding(start)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "surrogatepass"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    for chunk in chunks:
        if chunk is None:
            raise CutOffError
        try:
            yield decoder.decode(chunk)
        except UnicodeError:
            raise UnreadableLogError("This is no log: it is not text.") from None
    if decoder.getstate()[0]:
        raise CutOffError


def _with_start(chunks: Iterable[Chunk]) -> tuple[bytes, Iterator[Chunk]]:
    """The first four bytes, and all the chunks."""
    rest, read, start = iter(chunks), [], b""
    for chunk in rest:
        read.append(chunk)
        start += (chunk or b"")[:4]
        if len(start) >= 4:
            break
    return start[:4], chain(read, rest)


def _gunzipped(chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    """gzip.GzipFile would do, but for its lack of any bound on the members."""
    member, members, size = None, 0, 0
    for chunk in chunks:
        packed = chunk or b""
        # Tapes and some tools pad a file with zeros.
        while member or (packed := packed.lstrip(b"\0")):
            if member is None:
                member, members = zlib.decompressobj(16 + zlib.MAX_WBITS), members + 1
                if members > MOST_GZIP_MEMBERS + size // 1024:
                    limit = f"{MOST_GZIP_MEMBERS:,} gzip members and one for each KiB"
                    raise LogTooLargeError(f"The file is over the limit of {limit}.")
            try:
                content = member.decompress(packed, CHUNK_BYTES)
            except zlib.error as error:
                cause = str(error).rpartition(": ")[2]
                raise UnreadableLogError(f"The file's gzip data is damaged: {cause}.") from None
            size += len(content)
            yield content
            packed = member.unconsumed_tail
            if member.eof:
                packed, member = member.unused_data, None
            elif not content:
                break
    if member:
        yield None
