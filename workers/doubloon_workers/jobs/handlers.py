"""Takes a batch of due work from the outbox, and calls the handler for that kind of work."""

from collections.abc import Collection, Mapping
from functools import partial

from doubloon.matches import Match, Status
from doubloon.matches.clocks import Outage
from doubloon.matches.commands import SCORE, enforce_deadline
from doubloon.matches.entries import TIMESTAMP_LIMIT
from doubloon.matches.match import DEFAULT_AI_LEVEL
from doubloon.store import Store, keys
from doubloon.store.log.draft import Draft
from doubloon.store.log.records import now
from doubloon.store.work.outbox import Work, due_work, schedule_deadline
from doubloon_workers.jobs import ai_moves
from doubloon_workers.jobs.attempts import Handler, attempt

# At one AI time slice for each match, a full batch ends well within the outbox's lease.
MAX_BATCH_SIZE = 16


def process_batch(
    store: Store, work: Work, buckets: Collection[int] = keys.BUCKETS, limit: int = MAX_BATCH_SIZE
) -> int:
    """Leases up to `limit` matches and does their work. Returns how many it leased."""
    if work is Work.PAIR:
        store.matchmaker.process_due()
        return 0
    handler: Handler
    if work is Work.CLOCK:
        last_heartbeat, outages = store.uptime.read()
        # A deadline has passed only once the service is known to have been up beyond it.
        until = min(last_heartbeat, now())
        handler = partial(_check_clock, until=until, outages=outages)
    else:
        until, handler = TIMESTAMP_LIMIT, _HANDLERS[work]
    leases, more_is_due = store.outbox.claim(work, limit, until, buckets)
    if more_is_due:
        store.queues.enqueue(work)
    # Work that has failed before comes last, in case it crashes the worker.
    for lease in sorted(leases, key=lambda lease: lease.is_retry):
        attempt(store, work, lease, handler)
    return len(leases)


def _score(store: Store, match: Match) -> None:
    def add_scoring(draft: Draft) -> None:
        if draft.match.status is Status.SCORING:
            draft.execute(SCORE)

    store.events.update(match.id, add_scoring)


def _check_clock(store: Store, match: Match, until: int, outages: list[Outage]) -> None:
    """Moves for a seat whose deadline was at or before `until`, or else reschedules the check."""

    def add_clock_moves(draft: Draft) -> None:
        time_limit = draft.match.time_limit
        if time_limit is None or (deadline := time_limit.deadline(outages)) > until:
            draft.extra_index_changes = [schedule_deadline(draft.match, outages)]
            return
        choose = partial(ai_moves.choose_ai_move, store, draft.secret, DEFAULT_AI_LEVEL)
        # The whole turn is one append, so that the late seat cannot move in the middle of it.
        while not draft.entries or draft.match.enforcing_deadline:
            draft.execute(enforce_deadline(draft.match, deadline, choose))

    store.events.update(match.id, add_clock_moves)


def _rate(store: Store, match: Match) -> None:
    if due_work(match) is Work.RATE:
        store.ratings.add_result(match)
    store.outbox.remove(Work.RATE, match.id)


def _compact(store: Store, match: Match) -> None:
    store.compactor.compact(match)


_HANDLERS: Mapping[Work, Handler] = {
    Work.AI: ai_moves.play_quick_ais,
    Work.EXPERT: ai_moves.play_experts,
    Work.AI_ONLY: ai_moves.play_ai_only_match,
    Work.SCORE: _score,
    Work.RATE: _rate,
    Work.COMPACT: _compact,
}
