"""The names of our keys. With the buckets' tags, they are part of the stored format.

A match's keys share a hash tag with its bucket's outbox and lists, so that every script touches
one cluster slot. The accounts, the queue and each game's ratings have a tag of their own.
"""

import base64
import hashlib
import secrets
import zlib

from doubloon import __version__

STORE_FORMAT = 2
# Each hashes to the middle of its own sixteenth of a cluster's slots, so shards get equal shares.
_BUCKET_TAGS = (113, 455, 333, 223, 553, 443, 773, 663, 265, 375, 908, 155, 985, 895, 405, 515)
BUCKETS = range(len(_BUCKET_TAGS))

FORMAT = "doubloon:format"
COUNTERS = "doubloon:{meter}:totals"
GAUGES = "doubloon:{meter}:levels"
APPEND_CHANNEL = "doubloon:wake"
HEARTBEAT = "doubloon:{uptime}:pulse"
OUTAGES = "doubloon:{uptime}:outages"
ACCOUNTS = "doubloon:{players}:accounts"
NAMES_BY_KEY = "doubloon:{players}:names"
FILLS = "doubloon:{queue}:fills"
PAIRINGS = "doubloon:{queue}:pairings"
# Sorted sets: players by when they stop counting as present, the places of absent players'
# tickets, and players who are back by when their tickets wake.
PRESENT = "doubloon:{queue}:present"
ASLEEP = "doubloon:{queue}:asleep"
WAKING = "doubloon:{queue}:waking"

# Patterns for SCAN.
ALL_LOGS = "doubloon:{*}:log:*"
ALL_ANALYSES = "doubloon:{*}:analysis:*"
ALL_LISTS = "doubloon:{*}:list:*"
ALL_ACTIVE_MATCHES = "doubloon:{*}:agenda:*"
INDEXES = ("list:*", "outbox:*", "agenda:*", "ended")
ALL_INDEXES = tuple("doubloon:{*}:" + name for name in INDEXES)


def new_match_id() -> str:
    """120 random bits: the id alone lets one read and join a match."""
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()


def bucket_of(match_id: str) -> int:
    return zlib.crc32(match_id.encode()) % len(BUCKETS)


def log(match_id: str) -> str:
    """A stream with one `entry` field under the id `{seq}-1` for each entry, until it is packed."""
    return _in_bucket(bucket_of(match_id), f"log:{match_id}")


def private(match_id: str) -> str:
    """A hash of each token's SHA-256 to its seat, and of the fields that `records` names."""
    return _in_bucket(bucket_of(match_id), f"private:{match_id}")


def analysis(match_id: str) -> str:
    """A hash of the parts that are done, and then of the report. Each version makes its own."""
    return _in_bucket(bucket_of(match_id), f"analysis:{match_id}:{__version__}")


def last_batch(process: str) -> str:
    return f"doubloon:{{meter}}:batch:{process}"


def alive(role: str, host: str) -> str:
    """Expires unless a process keeps setting it. The empty `host` stands for any."""
    return f"doubloon:alive:{role}:{host}"


def work_channel(database: int) -> str:
    """The channel of work notifications. Unlike keys, channels are shared between databases."""
    return f"doubloon:hints:{database}"


def retries(match_id: str) -> str:
    return _in_bucket(bucket_of(match_id), f"retries:{match_id}")


def set_aside(bucket: int) -> str:
    """A hash by match id of when and why."""
    return _in_bucket(bucket, "set-aside")


def ended(bucket: int) -> str:
    """A sorted set of the stored matches that are over, by when they ended."""
    return _in_bucket(bucket, "ended")


def archived(bucket: int) -> str:
    """How many matches have gone to the archive."""
    return _in_bucket(bucket, "archived")


def outbox(bucket: int, work: str) -> str:
    """A sorted set of match ids, by the time from which a worker may claim them."""
    return _in_bucket(bucket, f"outbox:{work}")


def outbox_by_owner(bucket: int, work: str) -> str:
    """The same matches as `{address}-{player}-{time}-{id}`, all with the score 0."""
    return _in_bucket(bucket, f"outbox:{work}:by-owner")


def live_blocks(bucket: int) -> str:
    """A hash of the size of the live matches of each address and player that has any."""
    return _in_bucket(bucket, "live-blocks")


def idempotency(bucket: int, digest: str) -> str:
    """What the request with an Idempotency-Key made, until it expires."""
    return _in_bucket(bucket, f"idempotency:{digest}")


def match_list(bucket: int, game: str | None, status: str | None, owner: str = "") -> str:
    """A sorted set of matches as `{created_at}-{id}`, all with the score 0."""
    return _in_bucket(bucket, f"list:{game or '*'}:{status or '*'}{owner}")


def active_matches(bucket: int, player: str) -> str:
    """A sorted set of a player's unfinished matches."""
    return _in_bucket(bucket, f"agenda:{player}")


def active_rated_matches(bucket: int, player: str) -> str:
    """Those of them that are rated."""
    return f"{active_matches(bucket, player)}:rated"


def invitations_from(bucket: int, player: str, address: str) -> str:
    """Those of them to which one address has invited the player, who has not answered."""
    return f"{active_matches(bucket, player)}:from:{address}"


def line(game: str, seats: int) -> str:
    """A sorted set of the places of waiting tickets, all with the score 0."""
    return f"doubloon:{{queue}}:line:{game}:{seats}"


def tickets(player: str) -> str:
    """A hash of a player's tickets by name, until their matches are made."""
    return f"doubloon:{{queue}}:tickets:{player}"


def tickets_from(address: str) -> str:
    """A set of the places of the tickets that came from an address, for as long."""
    return f"doubloon:{{queue}}:from:{address}"


def seated_ticket(player: str, name: str) -> str:
    return f"doubloon:{{queue}}:seated:{player}:{hashlib.sha256(name.encode()).hexdigest()[:32]}"


def rated_results(game: str) -> str:
    """A hash of the rated results by match id, each with its place in their order."""
    return f"doubloon:{{rated:{game}}}:ledger"


def ratings(game: str) -> str:
    """A hash by player id."""
    return f"doubloon:{{rated:{game}}}:ratings"


def leaderboard(game: str) -> str:
    """A sorted set of player ids by their points."""
    return f"doubloon:{{rated:{game}}}:leaderboard"


def prefix(bucket: int) -> str:
    return f"doubloon:{{{_BUCKET_TAGS[bucket]}}}:"


def _in_bucket(bucket: int, name: str) -> str:
    return prefix(bucket) + name
