"""A cursor of the feed, and its form as text."""

import base64
import struct
import zlib

from doubloon.store import keys

Cursor = tuple[int, ...]
"""By bucket, the position of the last item that was read."""

_POSITIONS = struct.Struct(f">{len(keys.BUCKETS)}Q")


def encode_cursor(cursor: Cursor) -> str:
    """It has a checksum, as a cursor that was mistyped or cut short would silently skip items."""
    packed = _POSITIONS.pack(*cursor)
    return base64.urlsafe_b64encode(packed + _checksum(packed)).decode()


def decode_cursor(text: str) -> Cursor:
    """Raises ValueError for anything that `encode_cursor` has not made."""
    decoded = base64.urlsafe_b64decode(text)
    packed, checksum = decoded[: _POSITIONS.size], decoded[_POSITIONS.size :]
    if checksum != _checksum(packed):
        raise ValueError("not a cursor")
    return _POSITIONS.unpack(packed)


def _checksum(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(4)
