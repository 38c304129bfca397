"""The work that is due. An append records it in its own script, so none is ever lost."""

from enum import StrEnum

from redis import Redis

from doubloon.matches import Match, Status
from doubloon.store import keys
from doubloon.store.connection import script
from doubloon.store.records import SetChange

# How long a match waits for a worker that died with it.
LEASE_SECONDS = 5


class Work(StrEnum):
    """Most urgent first."""

    SCORE = "score"
    AI = "ai"


def due_work(match: Match) -> Work | None:
    if match.status is Status.SCORING:
        return Work.SCORE
    return Work.AI if match.ai_to_move else None


def outbox_changes(before: Match | None, after: Match) -> list[SetChange]:
    done, due = due_work(before) if before else None, due_work(after)
    bucket = keys.bucket_of(after.id)
    changes = []
    if done and done is not due:
        changes.append(SetChange(keys.outbox(bucket, done), "remove", after.id))
    if due:
        changes.append(SetChange(keys.outbox(bucket, due), "add_now", after.id))
    return changes


class Outbox:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._claim = script(redis, "now", "claim")

    def claim(self, work: Work, per_bucket: int) -> tuple[list[str], bool]:
        """Leases the matches that have waited longest, and says whether more may be due.

        The append that does the work ends the lease. Otherwise the match falls due again.
        """
        with self._redis.pipeline(transaction=False) as pipeline:
            for bucket in keys.BUCKETS:
                lease = [per_bucket, LEASE_SECONDS * 1000]
                self._claim([keys.outbox(bucket, work)], lease, pipeline)
            claimed = pipeline.execute()
        more = any(len(ids) == per_bucket for ids in claimed)
        return [match_id.decode() for ids in claimed for match_id in ids], more

    def has_due(self, work: Work) -> bool:
        with self._redis.pipeline(transaction=False) as pipeline:
            pipeline.time()
            for bucket in keys.BUCKETS:
                pipeline.zrange(keys.outbox(bucket, work), 0, 0, withscores=True)
            (seconds, microseconds), *oldest = pipeline.execute()
        now = seconds * 1000 + microseconds // 1000
        return any(due <= now for members in oldest for _, due in members)

    def forget(self, work: Work, match_id: str) -> None:
        self._redis.zrem(keys.outbox(keys.bucket_of(match_id), work), match_id)
