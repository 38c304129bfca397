"""Turns a file's bytes into text, a chunk at a time."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from doubloon.matches.entries import LogTooLargeError, UnreadableLogError

MAX_LOG_BYTES = 32 * 2**20
CHUNK_BYTES = 64 * 1024
GZIP_MAGIC = b"\x1f\x8b"


class TruncatedError(UnreadableLogError):
    def __init__(self) -> None:
        super().__init__("The file breaks off before its end.")


def too_large(limit: int) -> LogTooLargeError:
    return LogTooLargeError(f"The log is over the limit of {limit >> 20} MiB, uncompressed.")


def limit_size(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yields the chunks, and raises LogTooLargeError once they exceed MAX_LOG_BYTES."""
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > MAX_LOG_BYTES:
            raise too_large(MAX_LOG_BYTES)
        yield chunk


def in_chunks(content: bytes) -> Iterator[bytes]:
    return (content[start : start + CHUNK_BYTES] for start in range(0, len(content), CHUNK_BYTES))


def decompress(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Gunzips the chunks if they start as gzip does, and otherwise yields them unchanged."""
    start, chunks = _peek(chunks)
    if not start.startswith(GZIP_MAGIC):
        yield from chunks
        return
    try:
        with gzip.open(io.BufferedReader(_ChunkFile(chunks))) as file:
            # Unlike read, read1 returns all the data that comes before a damaged place.
            yield from iter(partial(file.read1, CHUNK_BYTES), b"")
    except EOFError:
        raise TruncatedError from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise UnreadableLogError(f"The file's gzip data is damaged: {error}.") from None


def decode(chunks: Iterable[bytes]) -> Iterator[str]:
    """Decodes as `json.loads` would. An invalid byte becomes U+FFFD, and fails only its entry."""
    start, chunks = _peek(chunks)
    return map(codecs.getincrementaldecoder(json.detect_encoding(start))("replace").decode, chunks)


def _peek(chunks: Iterable[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Returns the first four or more bytes, and an iterator over all of the content."""
    rest, start = iter(chunks), b""
    for chunk in rest:
        start += chunk
        if len(start) >= 4:
            break
    return start, chain([start], rest)


class _ChunkFile(io.RawIOBase):
    """Presents chunks as the readable file that `gzip.open` needs."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = iter(chunks)
        self._current = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (size := self._current.readinto(buffer)):
            if (chunk := next(self._chunks, None)) is None:
                break
            self._current = io.BytesIO(chunk)
        return size
