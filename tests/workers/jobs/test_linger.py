"""A quick job lingers, and does further work when it is notified."""

from types import SimpleNamespace

import pytest

from doubloon.store import Store
from doubloon.store.work import notifications
from doubloon.store.work.outbox import Work
from doubloon_workers.jobs import linger
from doubloon_workers.jobs.run import job_context, run_job
from doubloon_workers.processes.sweeper import sweep
from tests.support.client import AI, GUEST
from tests.support.jobs import queued_jobs
from tests.support.waiting import TIMEOUT_SECONDS

pytestmark = pytest.mark.both_stores


@pytest.fixture
def run_lingering_job(api, redis, store, monkeypatch):
    """Returns a function that runs a job, and returns the `steps` that were not reached.

    Each time that the job asks whether to keep lingering, the next step is called. The job is told
    to stop when a step returns False, or when none is left.
    """

    def run(*steps):
        # The job asks once before it subscribes.
        left = [lambda: None, *steps]

        def keep_lingering():
            return bool(left) and left.pop(0)() is not False

        job_context.set(SimpleNamespace(store=Store(redis), keep_lingering=keep_lingering))
        api.create(AI, GUEST)
        store.queues[Work.AI].empty()
        run_job("ai")
        return left

    monkeypatch.setattr(linger, "STOP_CHECK_SECONDS", TIMEOUT_SECONDS)
    return run


def test_work_that_comes_while_a_job_lingers_needs_no_new_job(api, store, run_lingering_job):
    tables = []
    run_lingering_job(lambda: tables.append(api.create(AI, GUEST)))
    assert tables[0].get()["turn"] == 1
    assert queued_jobs(store) == []


def test_a_notification_that_comes_as_lingering_ends_becomes_a_job(api, store, run_lingering_job):
    run_lingering_job(lambda: api.create(AI, GUEST) and False)
    assert queued_jobs(store) == [Work.AI]


def test_lingering_begins_with_the_work_of_the_queued_jobs(api, store, run_lingering_job):
    table = api.short_match()
    sweep(store)
    run_lingering_job()
    assert store.events.is_compacted(table.id)


def test_a_job_that_finds_no_work_does_not_linger(store):
    job_context.set(SimpleNamespace(store=store, keep_lingering=lambda: pytest.fail("it asked")))
    run_job("score")
    assert queued_jobs(store) == []


def test_lingering_ends_by_itself(run_lingering_job, monkeypatch):
    monkeypatch.setattr(linger, "LINGER_SECONDS", 0)
    assert len(run_lingering_job(lambda: None)) == 1


def test_a_job_that_gets_no_notifications_checks_the_queues(api, run_lingering_job, monkeypatch):
    monkeypatch.setattr(notifications, "publish", lambda *_: False)
    monkeypatch.setattr(linger, "STOP_CHECK_SECONDS", 0)
    monkeypatch.setattr(linger, "QUEUE_CHECK_SECONDS", -1)
    tables = []
    run_lingering_job(lambda: tables.append(api.create(AI, GUEST)))
    assert tables[0].get()["turn"] == 1


def test_an_ai_is_served_before_the_clocks(api, redis, store, run_lingering_job, monkeypatch):
    served = []
    monkeypatch.setattr(linger, "process_batch", lambda _, work, *__: served.append(work))

    def notify_both():
        served.clear()
        store.queues.notify(Work.CLOCK)
        api.create(AI, GUEST)
        # Redis may answer a publisher before it writes to the subscriber, but not a later command.
        redis.ping()

    run_lingering_job(notify_both)
    assert served == [Work.AI, Work.CLOCK]
