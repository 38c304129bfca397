"""The lists of matches, newest first, by game and by status."""

import re

from redis import Redis

from doubloon.matches import Match
from doubloon.matches.entries import MATCH_ID
from doubloon.store import keys
from doubloon.store.records import SetChange

CURSOR = re.compile(rf"[0-9]{{13}}-{MATCH_ID.pattern}")


def listing_changes(before: Match | None, after: Match) -> list[SetChange]:
    if not after.listed or (before and before.status is after.status):
        return []
    old, new = _lists(before) if before else set(), _lists(after)
    member = f"{after.created_at:013}-{after.id}"
    return [
        *(SetChange(key, "remove", member) for key in old - new),
        *(SetChange(key, "add", member) for key in new - old),
    ]


def _lists(match: Match) -> set[str]:
    bucket = keys.bucket_of(match.id)
    return {
        keys.listing(bucket, game, status)
        for game in (None, match.game.id)
        for status in (None, match.status)
    }


def page(
    redis: Redis, game: str | None, status: str | None, limit: int, cursor: str | None
) -> tuple[list[str], str | None]:
    """Up to `limit` match ids, and the cursor of the next page if there is one."""
    start = f"({cursor}" if cursor else "+"
    with redis.pipeline(transaction=False) as pipeline:
        for bucket in keys.BUCKETS:
            pipeline.zrevrangebylex(keys.listing(bucket, game, status), start, "-", 0, limit + 1)
        found = sorted(
            (m.decode() for members in pipeline.execute() for m in members), reverse=True
        )
    ids = [member.partition("-")[2] for member in found[:limit]]
    return ids, found[limit - 1] if len(found) > limit else None
