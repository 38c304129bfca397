"""Runs a handler on leased matches, so that one's failure stops no other's work."""

import logging
import time
from collections.abc import Callable, Sequence

from rq.timeouts import JobTimeoutException

from doubloon.games.registry import MissingGameError
from doubloon.matches.refusals import NotFoundError
from doubloon.store import Store, StoreError
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.log.draft import Draft
from doubloon.store.log.event_store import Change
from doubloon.store.work.outbox import Lease, Work
from doubloon_workers.time_limits import StuckError, work_limit

# This is more than the AIs of one turn can use before their own limits stop them.
MAX_ATTEMPT_CPU_SECONDS = 8.0
# Matches that are decided within this time share an append's round trip and its fsync.
GROUP_SECONDS = 0.005

Handler = Callable[[Store, list[str]], Sequence[object]]
"""Does the work of the matches with these ids, and returns each one's result or error."""

logger = logging.getLogger(__name__)


class _DeferredError(Exception):
    """The match was left for the next group."""


class _StuckMatchError(Exception):
    """A StuckError that is known to be one match's."""


def attempt_all(store: Store, work: Work, leases: Sequence[Lease], handler: Handler) -> None:
    """Failed work is due again when its lease ends. After the last retry, the match is set aside.

    Work that has failed before is done last and alone, in case it crashes the worker.
    """
    pending = [lease.match_id for lease in leases if not lease.is_retry]
    while pending:
        errors = _attempt(store, pending, handler)
        pending = [it for it, error in errors.items() if isinstance(error, _DeferredError)]
        for match_id, error in errors.items():
            if match_id not in pending:
                _report_failure(store, work, match_id, error, last_try=False)
    for lease in leases:
        if lease.is_retry:
            _retry(store, work, lease.match_id, handler)


def append_to_each(store: Store, match_ids: list[str], change: Change) -> list[Draft | Exception]:
    """Changes matches for GROUP_SECONDS and appends to them at once. The rest are deferred."""
    deadline, first = 0.0, ""

    def change_in_time(draft: Draft) -> None:
        nonlocal deadline, first
        if not first:
            deadline, first = time.monotonic() + GROUP_SECONDS, draft.match.id
        # The first match is never deferred, not even when a conflict has it changed again.
        elif time.monotonic() > deadline and draft.match.id != first:
            raise _DeferredError
        try:
            change(draft)
        except StuckError as error:
            raise _StuckMatchError from error

    return store.events.update_all(match_ids, change_in_time)


def _retry(store: Store, work: Work, match_id: str, handler: Handler) -> None:
    last_try = False
    # A match that is already set aside is postponed before its try, in case the try crashes.
    if not store.set_aside.postpone(work, match_id):
        retries_left = store.set_aside.use_retry(match_id)
        if retries_left < 0:
            store.metrics.count("job_failures", work)
            _set_aside(store, work, match_id, "was never finished: each worker died or hung")
            return
        last_try = retries_left == 0
    if errors := _attempt(store, [match_id], handler):
        _report_failure(store, work, match_id, errors[match_id], last_try=last_try)
    else:
        store.set_aside.clear(match_id)


def _attempt(store: Store, match_ids: list[str], handler: Handler) -> dict[str, BaseException]:
    """Returns the errors by match. An error of the whole group counts for each of its matches."""
    try:
        with work_limit(MAX_ATTEMPT_CPU_SECONDS):
            outcomes = handler(store, match_ids)
    except StuckError as error:
        # Of several matches, only the retries can tell which is stuck.
        stuck = _StuckMatchError().with_traceback(error.__traceback__)
        outcomes = [stuck if len(match_ids) == 1 else error] * len(match_ids)
    except Exception as error:  # noqa: BLE001
        outcomes = [error] * len(match_ids)
    pairs = zip(match_ids, outcomes, strict=True)
    return {it: outcome for it, outcome in pairs if isinstance(outcome, BaseException)}


def _report_failure(
    store: Store, work: Work, match_id: str, error: BaseException, *, last_try: bool
) -> None:
    if isinstance(error, JobTimeoutException | StoreError):
        raise error
    if isinstance(error, NotFoundError):
        store.outbox.remove(work, match_id)
        store.set_aside.clear(match_id)
        return
    if isinstance(error, MissingGameError):
        store.missing_games.hand_back(work, match_id, error)
        return
    store.metrics.count("job_failures", work)
    if isinstance(error, DamagedLogError):
        # The event store has already set the match aside.
        store.set_aside.postpone(work, match_id)
        return
    logger.error("%s work failed for match %s", work, match_id, exc_info=error)
    if isinstance(error, _StuckMatchError):
        _set_aside(store, work, match_id, f"took over {MAX_ATTEMPT_CPU_SECONDS:g} seconds of CPU")
    elif last_try:
        _set_aside(store, work, match_id, f"keeps failing ({type(error).__name__}: {error})")


def _set_aside(store: Store, work: Work, match_id: str, cause: str) -> None:
    store.set_aside.add(match_id, f"Its {work} work {cause}.")
    store.set_aside.postpone(work, match_id)
