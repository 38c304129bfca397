"""The sweeper enqueues a job for work that stays due."""

import pytest

from doubloon_workers.processes.sweeper import sweep
from tests.support.client import AI, GUEST
from tests.support.jobs import queued_jobs

pytestmark = pytest.mark.both_stores


def test_the_sweeper_enqueues_work_whose_job_was_lost(api, redis, store, work):
    table = api.create(AI, GUEST)
    redis.delete(*redis.keys("rq:*"))
    work()
    assert table.get()["turn"] == 0
    sweep(store)
    work()
    assert table.get()["turn"] == 1
    sweep(store)
    assert queued_jobs(store) == []


def test_a_worker_that_hangs_while_lingering_keeps_no_work_from_the_others(api, store, work):
    with store.queues.subscribe():
        table = api.create(AI, GUEST)
        assert queued_jobs(store) == []
        sweep(store)
        work()
    assert table.get()["turn"] == 1
