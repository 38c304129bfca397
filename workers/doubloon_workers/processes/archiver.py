"""The archiver's process, which also frees memory as the store fills.

Its optional argument is the number of days that an ended match stays in the store.
"""

import sys
from collections.abc import Iterable

from doubloon.matches.clocks import DAY_SECONDS
from doubloon.runtime.log_setup import log_to_stderr
from doubloon.runtime.store_settings import inherited_location
from doubloon.services.housekeeping import Housekeeping
from doubloon.store import Store
from doubloon.store.log.records import now
from doubloon_workers.processes.loop import repeat

PAUSE_SECONDS = 0.5


def archive_old(store: Store, days: float) -> None:
    _run_to_end(store, store.removal.archive_ended(now() - round(1000 * DAY_SECONDS * days)))


def _run_to_end(store: Store, outcomes: Iterable[Exception | None]) -> None:
    """Raises the last failure only at the end, so that one bad match holds up no other."""
    failures = list(filter(None, outcomes))
    if failures:
        store.metrics.count("job_failures", "archive", by=len(failures))
        store.metrics.flush()
        raise failures[-1]


def main() -> None:
    log_to_stderr("archiver")
    store = Store.at(inherited_location())
    housekeeping = Housekeeping(store)

    def archive() -> None:
        _run_to_end(store, housekeeping.make_room())
        for days in sys.argv[1:]:
            archive_old(store, float(days))

    repeat(archive, PAUSE_SECONDS)


if __name__ == "__main__":
    main()
