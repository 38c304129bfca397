"""The outbox, the queue, the sweeper and the jobs."""

import pytest

from doubloon.store import StoreError, keys
from doubloon.store.work import outbox
from doubloon.store.work.outbox import Lease, Work
from doubloon_workers.jobs import handlers
from doubloon_workers.processes.sweeper import sweep
from tests.support.client import AI, GUEST

pytestmark = pytest.mark.both_stores


def waiting_jobs(store):
    return sum(store.queues[work].count for work in Work)


def test_workers_play_and_score_a_match_of_ais_and_leave_no_work_behind(api, redis, store, work):
    table = api.create(AI, AI, AI)
    work()
    sweep(store)
    work()
    assert table.get()["status"] == "finished"
    assert [entry["by"] for entry in table.log()].count("server") == 3
    assert redis.keys("*outbox*") == redis.keys("rq:job:*") == []


def test_one_waiting_job_serves_any_number_of_matches(api, store, work):
    tables = [api.create(AI, GUEST) for _ in range(70)]
    assert waiting_jobs(store) == 1
    work()
    assert {store.events.load(table.id).match.turn for table in tables} == {1}


def test_the_sweeper_enqueues_work_whose_job_was_lost(api, redis, store, work):
    table = api.create(AI, GUEST)
    redis.delete(*redis.keys("rq:*"))
    work()
    assert table.get()["turn"] == 0
    sweep(store)
    work()
    assert table.get()["turn"] == 1
    sweep(store)
    assert waiting_jobs(store) == 0


def test_a_move_is_acknowledged_even_if_its_job_cannot_be_enqueued(api, store, monkeypatch):
    def refuse(*_, **__):
        raise StoreError("the queue is away")

    monkeypatch.setattr(store.queues[Work.AI], "enqueue", refuse)
    table = api.create(AI, GUEST)
    assert store.outbox.claim(Work.AI, 1)[0] == [Lease(table.id, is_retry=False)]


def test_claimed_work_is_left_alone_until_its_lease_ends(api, store, monkeypatch):
    table = api.create(AI, GUEST)
    monkeypatch.setattr(outbox, "LEASE_SECONDS", 0)
    assert store.outbox.claim(Work.AI, 9) == ([Lease(table.id, is_retry=False)], False)
    monkeypatch.setattr(outbox, "LEASE_SECONDS", 3600)
    assert store.outbox.claim(Work.AI, 9) == ([Lease(table.id, is_retry=True)], False)
    assert store.outbox.claim(Work.AI, 9) == ([], False)
    assert not store.outbox.has_due(Work.AI)


def test_doing_the_same_work_twice_appends_it_once(api, store, work, monkeypatch):
    table = api.create(AI, GUEST)
    work()
    log = table.log()
    monkeypatch.setattr(store.outbox, "claim", lambda *_: ([Lease(table.id, False)], False))
    handlers.current_store.set(store)
    handlers.drain(Work.AI)
    handlers.drain(Work.SCORE)
    assert table.log() == log


def test_a_match_whose_job_fails_holds_up_no_other(api, work, monkeypatch, caplog):
    def choose(game, state, level, *_):
        assert level != "random", "a fault that no fallback mends"
        return game.legal_moves(state)[0]

    monkeypatch.setattr(handlers, "safe_move", choose)
    broken = api.create({"kind": "ai", "level": "random"}, GUEST)
    sound = [api.create(AI, GUEST) for _ in range(10)]
    work()
    assert [table.get()["turn"] for table in [broken, *sound]] == [0] + [1] * 10
    assert f"ai work failed for match {broken.id}" in caplog.text


def test_work_for_a_match_that_is_gone_is_forgotten(api, redis, work):
    redis.delete(keys.log(api.create(AI, GUEST).id))
    work()
    assert redis.keys("*outbox*") == []
