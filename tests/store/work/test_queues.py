"""The job queues, and the notifications that take the place of a job."""

import pytest

from doubloon.matches import commands
from doubloon.store import StoreError, keys
from doubloon.store.work import notifications
from doubloon.store.work.outbox import Lease, Work
from tests.support.client import AI, GUEST
from tests.support.jobs import queued_jobs
from tests.support.logs import EXPERT
from tests.support.waiting import TIMEOUT_SECONDS

pytestmark = pytest.mark.both_stores


def test_one_waiting_job_serves_any_number_of_matches(api, store, work):
    tables = [api.create(AI, GUEST) for _ in range(70)]
    assert queued_jobs(store) == [Work.AI]
    work()
    assert {store.events.load(table.id).match.turn for table in tables} == {1}


def test_a_move_is_acknowledged_even_if_its_job_cannot_be_enqueued(api, store, monkeypatch):
    def refuse(*_, **__):
        raise StoreError("the queue is down")

    monkeypatch.setattr(store.queues[Work.AI], "enqueue", refuse)
    table = api.create(AI, GUEST)
    assert store.outbox.claim(Work.AI, 1)[0] == [Lease(table.id, is_retry=False)]


def test_a_notification_names_its_bucket_and_an_experts_work_is_always_a_job(api, store):
    with store.queues.subscribe() as subscription:
        table = api.create(AI, GUEST)
        api.create(EXPERT, GUEST)
        assert subscription.receive(TIMEOUT_SECONDS) == {Work.AI: {keys.bucket_of(table.id)}}
    assert queued_jobs(store) == [Work.EXPERT]


def test_appends_that_share_a_round_trip_share_a_notification(api, store, monkeypatch):
    ids, sent, publish = (
        [api.create(GUEST, GUEST, GUEST).id for _ in range(9)],
        [],
        notifications.publish,
    )
    monkeypatch.setattr(notifications, "publish", lambda *args: sent.append(args) or publish(*args))
    with store.queues.subscribe() as subscription:
        store.events.update_all(ids, lambda draft: draft.execute(commands.resign(0)))
        assert subscription.receive(TIMEOUT_SECONDS) == {Work.AI: set(map(keys.bucket_of, ids))}
    assert len(sent) == 1
