"""The sweeper's process: it enqueues work whose time has come, or whose job was lost."""

from doubloon.runtime.log_setup import log_to_stderr
from doubloon.runtime.store_settings import inherited_location
from doubloon.store import Store
from doubloon.store.operations.health import SWEEPER
from doubloon.store.work.outbox import Work
from doubloon_workers.processes.loop import repeat

SWEEP_SECONDS = 0.5


def sweep(store: Store) -> None:
    for work in Work:
        if _is_due(store, work):
            store.queues.enqueue(work)
    store.health.report_alive(SWEEPER)


def _is_due(store: Store, work: Work) -> bool:
    if work is Work.PAIR:
        return store.matchmaker.has_due()
    if work is Work.TOURNAMENT:
        return bool(store.tournament_work.due(1))
    if work is Work.CLOCK:
        last_heartbeat, _ = store.uptime.read()
        return store.outbox.has_due(work, until=last_heartbeat)
    return store.outbox.has_due(work)


def main() -> None:
    log_to_stderr("sweeper")
    store = Store.at(inherited_location())
    repeat(lambda: sweep(store), SWEEP_SECONDS)


if __name__ == "__main__":
    main()
