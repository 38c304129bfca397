"""One attempt at a match's work, made so that its failure is that match's alone."""

import logging
from collections.abc import Callable

from rq.timeouts import JobTimeoutException

from doubloon.matches import Match
from doubloon.matches.refusals import Code, RefusedError
from doubloon.store import Store, StoreError
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.work.outbox import Lease, Work
from doubloon_workers.time_limits import StuckError, work_limit

# Above what the AIs of a turn can use before they are stopped themselves.
MOST_CPU_SECONDS = 8.0

Step = Callable[[Store, Match], object]

logger = logging.getLogger(__name__)


def attempt(store: Store, work: Work, lease: Lease, step: Step) -> None:
    """Work that fails falls due again when its lease ends, until its match is set aside."""
    match_id, last_try = lease.match_id, False

    def set_aside(cause: str) -> None:
        store.set_aside.add(match_id, f"Its {work} work {cause}.")
        store.set_aside.postpone(work, match_id)

    try:
        if lease.is_retry and not store.set_aside.postpone(work, match_id):
            left = store.set_aside.use_retry(match_id)
            if left < 0:
                store.metrics.count("job_failures", work)
                set_aside("was never finished: each worker died or hung")
                return
            last_try = left == 0
        with work_limit(MOST_CPU_SECONDS):
            # Read first, so that no AI thinks about a position that is out of date.
            step(store, store.events.load(match_id).match)
        if lease.is_retry:
            store.set_aside.clear(match_id)
    except (JobTimeoutException, StoreError):
        raise
    except DamagedLogError:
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
            set_aside(f"took over {MOST_CPU_SECONDS:g} seconds of CPU")
        elif last_try:
            set_aside(f"keeps failing ({type(error).__name__}: {error})")
