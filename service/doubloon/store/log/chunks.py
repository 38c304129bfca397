"""The stored format of a compacted log: its lines, compressed in chunks."""

import sys

from doubloon.store.log.cache import DamagedLogError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# Chunks let a page of a long log be read without decompressing the rest.
CHUNK_ENTRIES = 500
# A stream's ids must rise, so this is above every entry's id. The chunk's first seq follows it.
ID_PREFIX = "1000000000-"
_OPTIONS: dict[int, int] = {zstd.CompressionParameter.checksum_flag: 1}


def compress(lines: list[bytes]) -> dict[str, bytes]:
    """Returns the lines as Zstandard frames, by stream id."""
    return {
        stream_id(first): zstd.compress(
            b"\n".join(lines[first : first + CHUNK_ENTRIES]), options=_OPTIONS
        )
        for first in range(0, len(lines), CHUNK_ENTRIES)
    }


def decompress(chunks: list[bytes]) -> list[bytes]:
    try:
        return [line for chunk in chunks for line in zstd.decompress(chunk).split(b"\n")]
    except zstd.ZstdError as error:
        raise DamagedLogError(f"Its compacted log is damaged ({error}).") from error


def stream_id(seq: int) -> str:
    """The id of the chunk that holds entry `seq`."""
    return f"{ID_PREFIX}{seq - seq % CHUNK_ENTRIES}"
