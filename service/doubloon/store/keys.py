"""The names of our keys. With the number of buckets, they are part of the stored format.

A match's keys share a hash tag with its bucket's outbox and lists, so that every script touches
one cluster slot.
"""

import base64
import secrets
import zlib

STORE_FORMAT = 1
BUCKETS = range(16)

FORMAT = "doubloon:format"
WORKER_ALIVE = "doubloon:worker-alive"
WAKE_CHANNEL = "doubloon:wake"

# Patterns for SCAN.
ALL_LOGS = "doubloon:{*}:log:*"
ALL_INDEXES = ("doubloon:{*}:list:*", "doubloon:{*}:outbox:*")


def new_match_id() -> str:
    """120 random bits: the id alone lets one read and join a match."""
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()


def bucket_of(match_id: str) -> int:
    return zlib.crc32(match_id.encode()) % len(BUCKETS)


def log(match_id: str) -> str:
    """A stream with one `entry` field under the id `{seq}-1` for each entry."""
    return _in_bucket(bucket_of(match_id), f"log:{match_id}")


def private(match_id: str) -> str:
    """A hash of `secret`, while the match is live, and of each token's SHA-256 to its seat."""
    return _in_bucket(bucket_of(match_id), f"private:{match_id}")


def outbox(bucket: int, work: str) -> str:
    """A sorted set of match ids, by the time from which a worker may claim them."""
    return _in_bucket(bucket, f"outbox:{work}")


def listing(bucket: int, game: str | None, status: str | None) -> str:
    """A sorted set of listed matches as `{created_at}-{id}`, all with the score 0."""
    return _in_bucket(bucket, f"list:{game or '*'}:{status or '*'}")


def prefix(bucket: int) -> str:
    return f"doubloon:{{{bucket}}}:"


def _in_bucket(bucket: int, name: str) -> str:
    return prefix(bucket) + name
