"""A job that stays on duty, and the hints that it follows."""

import pytest

from doubloon.store import Store, StoreError, keys
from doubloon.store.work import notifications
from doubloon.store.work.outbox import Work
from doubloon_workers.jobs import handlers, linger
from doubloon_workers.processes.sweeper import sweep
from doubloon_workers.processes.worker import Worker
from tests.support.client import AI, GUEST
from tests.support.waiting import PATIENCE_SECONDS

pytestmark = pytest.mark.both_stores


def waiting(store):
    return {work for work in Work if store.queues[work].count}


@pytest.fixture
def serve(api, redis, store, monkeypatch):
    """Runs a job, in which one of `happenings` comes to pass each time that it looks up."""

    def run(*happenings, then_stay=False):
        left = [lambda: None, *happenings]
        handlers.current_store.set(Store(redis))
        linger.may_stay.set(lambda: left.pop(0)() is not False if left else then_stay)
        api.create(AI, GUEST)
        store.queues[Work.AI].empty()
        linger.serve("ai")
        return left

    monkeypatch.setattr(linger, "LOOK_UP_SECONDS", PATIENCE_SECONDS)
    return run


def test_work_that_comes_during_a_duty_needs_no_job(api, store, serve):
    tables = []
    serve(lambda: tables.append(api.create(AI, GUEST)))
    assert tables[0].get()["turn"] == 1
    assert waiting(store) == set()


def test_a_hint_that_comes_as_the_duty_ends_becomes_a_job(api, store, serve):
    serve(lambda: api.create(AI, GUEST) and False)
    assert waiting(store) == {Work.AI}


def test_a_duty_begins_with_the_work_of_the_jobs_that_wait(api, store, serve):
    table = api.short_match()
    sweep(store)
    serve()
    assert store.events.is_packed(table.id)


def test_a_job_that_finds_no_work_does_not_stay(store):
    handlers.current_store.set(store)
    linger.may_stay.set(lambda: pytest.fail("it asked to stay"))
    linger.serve("score")
    assert waiting(store) == set()


def test_a_duty_ends_by_itself(serve, monkeypatch):
    monkeypatch.setattr(linger, "DUTY_SECONDS", 0)
    assert len(serve(lambda: None, then_stay=True)) == 1


def test_a_hint_names_its_bucket_and_an_experts_work_is_always_a_job(api, store):
    with store.queues.subscribe() as heard:
        table = api.create(AI, GUEST)
        api.create({**AI, "level": "expert"}, GUEST)
        assert heard.take(PATIENCE_SECONDS) == {Work.AI: {keys.bucket_of(table.id)}}
    assert waiting(store) == {Work.EXPERT}


def test_a_worker_that_is_stuck_on_duty_keeps_no_work_from_the_others(api, store, work):
    with store.queues.subscribe():
        table = api.create(AI, GUEST)
        assert waiting(store) == set()
        sweep(store)
        work()
    assert table.get()["turn"] == 1


def test_a_duty_that_hears_nothing_looks_at_the_queues(api, serve, monkeypatch):
    monkeypatch.setattr(notifications, "send", lambda *_: False)
    monkeypatch.setattr(linger, "LOOK_UP_SECONDS", 0)
    monkeypatch.setattr(linger, "DOUBT_SECONDS", -1)
    tables = []
    serve(lambda: tables.append(api.create(AI, GUEST)))
    assert tables[0].get()["turn"] == 1


def test_an_outage_during_a_job_ends_the_shift_without_a_traceback(api, work, monkeypatch, caplog):
    def away(*_):
        raise StoreError("it is away")

    api.create(AI, GUEST)
    monkeypatch.setattr(Worker, "perform_job", away)
    work()
    assert [(it.message, it.exc_info) for it in caplog.records] == [
        ("the queue's Redis failed during a job: it is away", None)
    ]
