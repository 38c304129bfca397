"""What RQ's jobs do. Each drains a batch of the outbox, and doing so twice is harmless."""

import time
from collections.abc import Callable, Collection, Mapping
from contextvars import ContextVar
from functools import partial

from doubloon.games import Move
from doubloon.matches import Match, Status
from doubloon.matches.chance import ai_seed
from doubloon.matches.clocks import Outage
from doubloon.matches.commands import SCORE, Command, enforce_deadline
from doubloon.matches.entries import TIMESTAMP_LIMIT
from doubloon.matches.match import DEFAULT_AI_LEVEL
from doubloon.store import Store, keys
from doubloon.store.log.records import Draft, now
from doubloon.store.work.outbox import Work, alarm, due_work
from doubloon_workers.jobs.attempts import Step, attempt
from doubloon_workers.jobs.fallback import safe_move

# With the slice, this keeps a full batch well inside the outbox's lease.
QUICK_BATCH = 16
AI_SLICE_SECONDS = 0.025
AI_ONLY_SLICE_SECONDS = 0.05
# A slow job takes one match after another for so long. Its worker's other queue is then served.
SLOW_JOB_SECONDS = 0.15

current_store: ContextVar[Store] = ContextVar("current_store")


def drain(work: Work, buckets: Collection[int] = keys.BUCKETS, most: int = QUICK_BATCH) -> int:
    """For how many matches the outbox had such work."""
    store = current_store.get()
    if work is Work.PAIR:
        store.matchmaker.process_due()
        return 0
    if work is Work.CLOCK:
        pulse, outages = store.uptime.read()
        # A deadline has passed only once the service is known to have been up beyond it.
        until = min(pulse, now())
        step = _appending(partial(_enforce, until, outages))
    else:
        until, step = TIMESTAMP_LIMIT, _STEPS[work]
    leases, more = store.outbox.claim(work, most, until, buckets)
    if more:
        store.queues.enqueue(work)
    # Work that has failed before comes last, in case it takes the worker with it.
    for lease in sorted(leases, key=lambda lease: lease.is_retry):
        attempt(store, work, lease, step)
    return len(leases)


def serve_slowly(work: str) -> None:
    """RQ's job for experts, and for matches of AIs alone. Quick work comes through `duty`."""
    until = time.monotonic() + SLOW_JOB_SECONDS
    while drain(Work(work), most=1) and time.monotonic() < until:
        pass


def _choice(secret: bytes, level: str, match: Match) -> Move:
    seed, where = ai_seed(secret, match.seq + 1), f"in match {match.id} after entry {match.seq}"
    return safe_move(match.game, match.state, level, seed, where, current_store.get().metrics)


def _play_ai_turns(kinds: set[Work], seconds: float, draft: Draft) -> None:
    deadline = time.monotonic() + seconds
    while due_work(draft.match) in kinds:
        if level := draft.match.ai_to_move:
            move = _choice(draft.secret, level, draft.match)
            draft.execute(Command("ai", draft.match.turn, move))
        else:
            draft.execute(SCORE)
        if time.monotonic() > deadline:
            break


def _play_alone(store: Store, match: Match) -> None:
    plan = partial(_play_ai_turns, {Work.AI_ONLY}, AI_ONLY_SLICE_SECONDS)
    if (played := store.events.update(match.id, plan).match).over:
        # Or a quick worker would have to fold the whole log for it.
        store.events.pack(played)


def _score(draft: Draft) -> None:
    if draft.match.status is Status.SCORING:
        draft.execute(SCORE)


def _enforce(until: int, outages: list[Outage], draft: Draft) -> None:
    """A whole turn goes in at once, so the late seat cannot move in the middle of it."""
    time_limit = draft.match.time_limit
    if time_limit is None or (deadline := time_limit.deadline(outages)) > until:
        draft.repairs = [alarm(draft.match, outages)]
        return
    choose = partial(_choice, draft.secret, DEFAULT_AI_LEVEL)
    while not draft.entries or draft.match.enforcing_deadline:
        draft.execute(enforce_deadline(draft.match, deadline, choose))


def _rate(store: Store, match: Match) -> None:
    if due_work(match) is Work.RATE:
        store.ratings.add_result(match)
    store.outbox.remove(Work.RATE, match.id)


def _appending(plan: Callable[[Draft], None]) -> Step:
    return lambda store, match: store.events.update(match.id, plan)


_STEPS: Mapping[Work, Step] = {
    Work.SCORE: _appending(_score),
    Work.RATE: _rate,
    Work.AI: _appending(partial(_play_ai_turns, {Work.AI}, AI_SLICE_SECONDS)),
    Work.COMPACT: lambda store, match: store.events.pack(match),
    Work.EXPERT: _appending(partial(_play_ai_turns, {Work.AI, Work.EXPERT}, AI_SLICE_SECONDS)),
    Work.AI_ONLY: _play_alone,
}
