"""The form in which the store keeps a log that has ended. It is part of the stored format."""

import sys

from doubloon.store.log.cache import DamagedLogError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# A page of a long log is read without the rest.
CHUNK_ENTRIES = 500
# Above every entry's id, as a stream takes no lower one. The second part is the chunk's first seq.
CHUNK_IDS = "1000000000-"
_OPTIONS: dict[int, int] = {zstd.CompressionParameter.checksum_flag: 1}


def packed(lines: list[bytes]) -> dict[str, bytes]:
    """By stream id, the lines as Zstandard frames."""
    return {
        f"{CHUNK_IDS}{first}": zstd.compress(
            b"\n".join(lines[first : first + CHUNK_ENTRIES]), options=_OPTIONS
        )
        for first in range(0, len(lines), CHUNK_ENTRIES)
    }


def unpacked(chunks: list[bytes]) -> list[bytes]:
    try:
        return [line for chunk in chunks for line in zstd.decompress(chunk).split(b"\n")]
    except zstd.ZstdError as error:
        raise DamagedLogError(f"Its packed log is damaged ({error}).") from error


def chunk_id(seq: int) -> str:
    """Of the chunk that holds this entry."""
    return f"{CHUNK_IDS}{seq - seq % CHUNK_ENTRIES}"
