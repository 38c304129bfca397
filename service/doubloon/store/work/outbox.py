"""The work that is due. An append records it in its own script, so none is ever lost."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from redis import Redis, ResponseError

from doubloon.matches import Match, Status
from doubloon.matches.clocks import Outage
from doubloon.matches.entries import TIMESTAMP_LIMIT
from doubloon.redisclient.connection import KEYS_PER_SCAN, Call, call_all
from doubloon.store import keys
from doubloon.store.log.records import OWNER_FIELD, Record, SetChange
from doubloon.store.lua import load_script
from doubloon.store.owners import NOBODY, Owner
from doubloon.store.work.round_robin import Candidate, RoundRobin

# How long a match waits for a worker that died with it.
LEASE_SECONDS = 5
# Of one owner in one bucket, for one claim.
MAX_CANDIDATES = 4


class Work(StrEnum):
    """Most urgent first."""

    SCORE = "score"
    CLOCK = "clock"
    PAIR = "pair"
    """The queue's, which keeps its own record of what is due."""
    RATE = "rate"
    AI = "ai"
    COMPACT = "pack"
    """Never announced, so that the sweeper gathers many for one job."""
    EXPERT = "expert"
    ANALYSIS = "analysis"
    """Due because somebody has asked, and not by any entry."""
    AI_ONLY = "ai_only"
    """The moves and the scoring of a match in which nobody waits for them."""


# An append indexes these by owner.
SHARED_WORK = (Work.SCORE, Work.AI, Work.EXPERT, Work.AI_ONLY)


def due_work(match: Match) -> Work | None:
    """What is to be done at once."""
    if match.result and match.rated:
        return Work.RATE
    level = match.ai_to_move
    if not level and match.status is not Status.SCORING:
        return None
    if all(it["kind"] == "ai" or seat in match.resigned for seat, it in enumerate(match.seats)):
        return Work.AI_ONLY
    if not level:
        return Work.SCORE
    return Work.EXPERT if level == "expert" else Work.AI


def outbox_changes(before: Match | None, record: Record) -> list[SetChange]:
    after = record.match
    done, due = due_work(before) if before else None, None if record.foreign else due_work(after)
    bucket = keys.bucket_of(after.id)
    changes = []
    if done and done is not due:
        changes.append(SetChange(keys.outbox(bucket, done), "remove", after.id))
    # Only the entry that ends a match brings it to be rated.
    if due and not (before and before.over):
        changes.append(SetChange(keys.outbox(bucket, due), "add_now", after.id))
    old, new = _by_owner(before, done, record.owner), _by_owner(after, due, record.owner)
    # In this order, as a script may not touch a key that it has emptied while its slot moves.
    if new and new != old:
        changes.append(new)
    if old and old != new:
        changes.append(old._replace(action="remove"))
    if after.over and not (before and before.over):
        changes.append(SetChange(keys.outbox(bucket, Work.COMPACT), "add_now", after.id))
    old_time_limit = before.time_limit if before else None
    if after.time_limit != old_time_limit and not keeps_deadline(before, after):
        changes.append(schedule_deadline(after))
    return changes


def _by_owner(match: Match | None, work: Work | None, owner: Owner) -> SetChange | None:
    if match is None or work is None or work not in SHARED_WORK:
        return None
    # Matches of AIs finish one by one, or a crowd of them would all grow before any is packed.
    time = match.created_at if work is Work.AI_ONLY else match.at
    member = Candidate(f"{time:013}", match.id, owner).encode()
    return SetChange(keys.outbox_by_owner(keys.bucket_of(match.id), work), "add", member)


def keeps_deadline(before: Match | None, after: Match) -> bool:
    """Whether a match without a clock goes on waiting for somebody's move.

    The alarm for its being abandoned then comes early, and is set again.
    """
    if before is None or after.clock or before.turn is None or after.turn is None:
        return False
    return not (before.ai_to_move or after.ai_to_move)


def schedule_deadline(match: Match, outages: Sequence[Outage] = ()) -> SetChange:
    """Makes the clock's work due at the match's deadline."""
    key, time_limit = keys.outbox(keys.bucket_of(match.id), Work.CLOCK), match.time_limit
    if time_limit is None:
        return SetChange(key, "remove", match.id)
    return SetChange(key, "add", match.id, time_limit.deadline(outages))


class Lease(NamedTuple):
    match_id: str
    is_retry: bool
    """Whether the lease before this one ran out with the work undone."""


class Outbox:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._candidates = load_script(redis, "work/lua/candidates.lua")
        self._claim = load_script(redis, "work/lua/claim.lua")
        self._postpone = load_script(redis, "work/lua/postpone.lua")
        self._oldest = load_script(redis, "work/lua/oldest.lua")
        self._clocks_are_behind = False
        self._clocks_indexed_until = 0.0
        self._turns = {work: RoundRobin() for work in Work}

    def claim(
        self,
        work: Work,
        most: int,
        until: int = TIMESTAMP_LIMIT,
        buckets: Collection[int] = keys.BUCKETS,
    ) -> tuple[list[Lease], bool]:
        """Leases the matches whose owners' turn it is, and says whether more may be due.

        The append that does the work ends the lease. Otherwise the match falls due again.
        What falls due after `until` is left.
        """
        if work is Work.CLOCK and self._clocks_are_behind:
            self._index_clocks(until)
        # A bucket with no more than its part of the batch needs no choice, and no second call.
        each, sure = min(most + 1, MAX_CANDIDATES), most // len(buckets)
        terms = [each, until, secrets.token_hex(4), LEASE_SECONDS * 1000, sure]
        found = self._call_all([(self._candidates, _both_keys(it, work), terms) for it in buckets])
        leases = [lease for leased, _ in found for lease in _leases(leased)]
        candidates = [Candidate.decode(member.decode()) for _, part in found for member in part]
        room = most - len(leases)
        chosen = self._turns[work].choose(candidates, room)
        more = len(candidates) > room or any(len(part) >= MAX_CANDIDATES for _, part in found)
        if work is Work.CLOCK:
            self._clocks_are_behind = more
        return leases + self._lease(work, chosen, until), more

    def due(self, work: Work, bucket: int) -> list[str]:
        """Every match that awaits this work, leased or not. A full store answers this too."""
        found = self._redis.zscan_iter(keys.outbox(bucket, work), count=KEYS_PER_SCAN)
        return [match_id.decode() for match_id, _ in found]

    def has_due(self, work: Work, until: int = TIMESTAMP_LIMIT) -> bool:
        return bool(self._waits(work, until))

    def longest_wait(self, work: Work) -> int:
        """In milliseconds, of the work that is due and that no worker has."""
        # The score 0 puts a match first in line, and is no time.
        return max(self._waits(work, TIMESTAMP_LIMIT, since=1), default=0)

    def postpone(self, work: Work, match_id: str, milliseconds: int) -> None:
        self._postpone([keys.outbox(keys.bucket_of(match_id), work)], [match_id, milliseconds])

    def remove(self, work: Work, match_id: str) -> None:
        outbox, by_owner = _both_keys(keys.bucket_of(match_id), work)
        self._redis.zrem(outbox, match_id)
        for member, _ in self._redis.zscan_iter(by_owner, f"*-{match_id}", KEYS_PER_SCAN):
            self._redis.zrem(by_owner, member)

    def _index_clocks(self, until: int) -> None:
        """By owner. Most deadlines are met, so only those of a backlog are worth that write."""
        since, self._clocks_indexed_until = self._clocks_indexed_until, until
        with self._redis.pipeline(transaction=False) as pipeline:
            for bucket in keys.BUCKETS:
                outbox = keys.outbox(bucket, Work.CLOCK)
                pipeline.zrangebyscore(outbox, f"({since}", until, withscores=True)
            due = [(it.decode(), at) for part in pipeline.execute() for it, at in part]
            for match_id, _ in due:
                pipeline.hget(keys.private(match_id), OWNER_FIELD)
            for (match_id, at), held in zip(due, pipeline.execute(False), strict=True):
                owner = Owner.decode(held.decode()) if isinstance(held, bytes) else NOBODY
                member = Candidate(f"{at:013.0f}", match_id, owner).encode()
                pipeline.zadd(
                    keys.outbox_by_owner(keys.bucket_of(match_id), Work.CLOCK), {member: 0}
                )
            pipeline.execute()

    def _lease(self, work: Work, match_ids: list[str], until: int) -> list[Lease]:
        """In the order given, without those that another worker has leased meanwhile."""
        by_outbox = defaultdict(list)
        for match_id in match_ids:
            by_outbox[keys.outbox(keys.bucket_of(match_id), work)].append(match_id)
        terms = [LEASE_SECONDS * 1000, until]
        calls = [(self._claim, [key], [*terms, *ids]) for key, ids in by_outbox.items()]
        leases = {it.match_id: it for flat in self._call_all(calls) for it in _leases(flat)}
        return [leases[it] for it in dict.fromkeys(match_ids) if it in leases]

    def _waits(self, work: Work, until: int, since: int = 0) -> list[int]:
        """For each bucket in which work is due, how long it has been."""
        calls = [(self._oldest, [keys.outbox(it, work)], [since]) for it in keys.BUCKETS]
        return [
            time - due
            for time, *first in self._call_all(calls)
            for due in (int(float(score)) for score in first)
            if due <= min(time, until)
        ]

    def _call_all(self, calls: Sequence[Call]) -> list[Any]:
        replies = call_all(self._redis, calls) if calls else []
        for reply in replies:
            if isinstance(reply, ResponseError):
                raise reply
        return replies


def _both_keys(bucket: int, work: Work) -> list[str]:
    return [keys.outbox(bucket, work), keys.outbox_by_owner(bucket, work)]


def _leases(flat: list[bytes]) -> list[Lease]:
    pairs = zip(flat[::2], flat[1::2], strict=True)
    return [Lease(match_id.decode(), not float(score).is_integer()) for match_id, score in pairs]
