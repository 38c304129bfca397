"""The lists of matches, newest first, by game, by status and by player."""

import re
from itertools import product

from redis import Redis

from doubloon.matches import Match, Status
from doubloon.matches.entries import MATCH_ID
from doubloon.redisclient.connection import KEYS_PER_SCAN
from doubloon.store import keys
from doubloon.store.log.records import Record, SetChange
from doubloon.store.trimming import trim_longest

CURSOR = re.compile(rf"[0-9]{{13}}-{MATCH_ID.pattern}")
ENTRY_BYTES = 100
# The lists of these statuses are never trimmed.
_LIVE_STATUSES = {status.encode() for status in (Status.WAITING, Status.PLAYING, Status.SCORING)}


def list_changes(before: Match | None, record: Record) -> list[SetChange]:
    after = record.match
    if before and (before.status, before.seats) == (after.status, after.seats):
        return []
    old, new = (
        _list_keys(before, record.foreign) if before else set(),
        _list_keys(after, record.foreign),
    )
    return SetChange.between(old, new, f"{after.created_at:013}-{after.id}")


def player_suffix(player: str | None, *, listed: bool) -> str:
    """Returns the key suffix of a player's list, or "" for the public list.

    A player's unlisted matches are in a separate list.
    """
    return f":{player}{'' if listed else ':unlisted'}" if player else ""


def _list_keys(match: Match, foreign: bool) -> set[str]:
    bucket = keys.bucket_of(match.id)
    # Anybody can invite any player, so a match enters a player's history only once they join.
    seated = [player for player, seat in match.players.items() if seat not in match.reserved_seats]
    players = [] if foreign else seated
    return {
        keys.match_list(bucket, game, status, player_suffix(player, listed=match.listed))
        for player in ([None, *players] if match.listed else players)
        for game in (None, match.game.id)
        for status in (None, match.status)
    }


def page(
    redis: Redis,
    suffixes: list[str],
    game: str | None,
    status: str | None,
    limit: int,
    cursor: str | None,
) -> tuple[list[str], str | None]:
    """Returns up to `limit` match ids, and the cursor of the next page if there is one."""
    start = f"({cursor}" if cursor else "+"
    with redis.pipeline(transaction=False) as pipeline:
        for bucket, suffix in product(keys.BUCKETS, suffixes):
            key = keys.match_list(bucket, game, status, suffix)
            pipeline.zrevrangebylex(key, start, "-", 0, limit + 1)
        found = sorted(
            (m.decode() for members in pipeline.execute() for m in members), reverse=True
        )
    ids = [member.partition("-")[2] for member in found[:limit]]
    return ids, found[limit - 1] if len(found) > limit else None


def trim(redis: Redis, max_bytes: float) -> int:
    """Drops the longest lists' oldest entries until all fit, and returns how many it dropped."""
    found = redis.scan_iter(keys.ALL_LISTS, KEYS_PER_SCAN)
    lengths = {key: redis.zcard(key) for key in found if key.split(b":")[4] not in _LIVE_STATUSES}
    return trim_longest(redis, lengths, max_bytes / ENTRY_BYTES)
