"""The work that is due. An append records it in its own script, so none is ever lost."""

from collections.abc import Sequence
from enum import StrEnum

from redis import Redis

from doubloon.matches import Match, Status
from doubloon.matches.clocks import Outage
from doubloon.matches.entries import END_OF_TIME
from doubloon.store import keys
from doubloon.store.connection import script
from doubloon.store.records import SetChange

# How long a match waits for a worker that died with it.
LEASE_SECONDS = 5


class Work(StrEnum):
    """Most urgent first."""

    SCORE = "score"
    CLOCK = "clock"
    PAIR = "pair"
    """The queue's, which keeps its own record of what is due."""
    RATE = "rate"
    AI = "ai"
    EXPERT = "expert"
    ANALYSIS = "analysis"
    """Due because somebody has asked, and not by any entry."""


def due_work(match: Match) -> Work | None:
    """What is to be done at once."""
    if match.result and match.rated:
        return Work.RATE
    if match.status is Status.SCORING:
        return Work.SCORE
    if level := match.ai_to_move:
        return Work.EXPERT if level == "expert" else Work.AI
    return None


def outbox_changes(before: Match | None, after: Match) -> list[SetChange]:
    done, due = due_work(before) if before else None, due_work(after)
    bucket = keys.bucket_of(after.id)
    changes = []
    if done and done is not due:
        changes.append(SetChange(keys.outbox(bucket, done), "remove", after.id))
    # Only the entry that ends a match brings it to be rated.
    if due and not (before and before.over):
        changes.append(SetChange(keys.outbox(bucket, due), "add_now", after.id))
    if after.allowance != (before.allowance if before else None):
        changes.append(alarm(after))
    return changes


def alarm(match: Match, outages: Sequence[Outage] = ()) -> SetChange:
    """Makes the clock's work due at the match's deadline."""
    key, allowance = keys.outbox(keys.bucket_of(match.id), Work.CLOCK), match.allowance
    if allowance is None:
        return SetChange(key, "remove", match.id)
    return SetChange(key, "add", match.id, allowance.deadline(outages))


class Outbox:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._claim = script(redis, "now", "claim")

    def claim(
        self, work: Work, per_bucket: int, until: int = END_OF_TIME
    ) -> tuple[list[str], bool]:
        """Leases the matches that have waited longest, and says whether more may be due.

        The append that does the work ends the lease. Otherwise the match falls due again.
        What falls due after `until` is left.
        """
        with self._redis.pipeline(transaction=False) as pipeline:
            for bucket in keys.BUCKETS:
                lease = [per_bucket, LEASE_SECONDS * 1000, until]
                self._claim([keys.outbox(bucket, work)], lease, pipeline)
            claimed = pipeline.execute()
        more = any(len(ids) == per_bucket for ids in claimed)
        return [match_id.decode() for ids in claimed for match_id in ids], more

    def claim_first(self, work: Work) -> str | None:
        """Leases the one match that has waited longest."""
        for _, bucket in sorted(self._due(work, END_OF_TIME)):
            lease = [1, LEASE_SECONDS * 1000, END_OF_TIME]
            for match_id in self._claim([keys.outbox(bucket, work)], lease):
                return str(match_id.decode())
        return None

    def has_due(self, work: Work, until: int = END_OF_TIME) -> bool:
        return bool(self._due(work, until))

    def _due(self, work: Work, until: int) -> list[tuple[float, int]]:
        """The buckets in which work is due, each after the time since which it is."""
        with self._redis.pipeline(transaction=False) as pipeline:
            pipeline.time()
            for bucket in keys.BUCKETS:
                pipeline.zrange(keys.outbox(bucket, work), 0, 0, withscores=True)
            (seconds, microseconds), *oldest = pipeline.execute()
        latest = min(seconds * 1000 + microseconds // 1000, until)
        firsts = zip(keys.BUCKETS, oldest, strict=True)
        return [(due, bucket) for bucket, first in firsts for _, due in first if due <= latest]

    def forget(self, work: Work, match_id: str) -> None:
        self._redis.zrem(keys.outbox(keys.bucket_of(match_id), work), match_id)
