"""Runs a handler on one match, so that a failure affects no other match."""

import logging
from collections.abc import Callable

from rq.timeouts import JobTimeoutException

from doubloon.matches import Match
from doubloon.matches.refusals import Code, RefusedError
from doubloon.store import Store, StoreError
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.work.outbox import Lease, Work
from doubloon_workers.time_limits import StuckError, work_limit

# This is more than the AIs of one turn can use before their own limits stop them.
MAX_ATTEMPT_CPU_SECONDS = 8.0

Handler = Callable[[Store, Match], None]

logger = logging.getLogger(__name__)


def attempt(store: Store, work: Work, lease: Lease, handler: Handler) -> None:
    """Loads the leased match and calls the handler.

    Failed work is due again when its lease ends. After the last retry, the match is set aside.
    """
    match_id, last_try = lease.match_id, False

    def set_aside(cause: str) -> None:
        store.set_aside.add(match_id, f"Its {work} work {cause}.")
        store.set_aside.postpone(work, match_id)

    try:
        # A match that is already set aside is postponed before its try, in case the try crashes.
        if lease.is_retry and not store.set_aside.postpone(work, match_id):
            retries_left = store.set_aside.use_retry(match_id)
            if retries_left < 0:
                store.metrics.count("job_failures", work)
                set_aside("was never finished: each worker died or hung")
                return
            last_try = retries_left == 0
        with work_limit(MAX_ATTEMPT_CPU_SECONDS):
            # Loading brings the cache up to date, so that no AI thinks about an old position.
            handler(store, store.events.load(match_id).match)
        if lease.is_retry:
            store.set_aside.clear(match_id)
    except (JobTimeoutException, StoreError):
        raise
    except DamagedLogError:
        # The event store has already set the match aside.
        store.metrics.count("job_failures", work)
        store.set_aside.postpone(work, match_id)
    except (Exception, StuckError) as error:
        if isinstance(error, RefusedError) and error.code is Code.NOT_FOUND:
            store.outbox.remove(work, match_id)
            store.set_aside.clear(match_id)
            return
        store.metrics.count("job_failures", work)
        logger.exception("%s work failed for match %s", work, match_id)
        if isinstance(error, StuckError):
            set_aside(f"took over {MAX_ATTEMPT_CPU_SECONDS:g} seconds of CPU")
        elif last_try:
            set_aside(f"keeps failing ({type(error).__name__}: {error})")
