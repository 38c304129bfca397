"""The workers play the AI seats."""

import pytest

from doubloon.store.work.outbox import Work
from doubloon_workers.jobs import ai_moves, handlers
from doubloon_workers.processes.sweeper import sweep
from tests.support.client import AI, GUEST, ok
from tests.support.logs import EXPERT

pytestmark = pytest.mark.both_stores


def test_workers_play_and_score_a_match_of_ais_and_leave_no_work_behind(api, redis, store, work):
    table = api.create(AI, AI, AI)
    work()
    sweep(store)
    work()
    assert table.get()["status"] == "finished"
    assert [entry["by"] for entry in table.log()].count("server") == 3
    assert redis.keys("*outbox*") == redis.keys("rq:job:*") == []


def test_matches_of_ais_alone_have_workers_of_their_own(api, store, work):
    alone, waited_for = api.create(AI, EXPERT), api.create(AI, EXPERT, GUEST)
    work("quick", "search")
    assert (alone.get()["seq"], waited_for.get()["turn"]) == (0, 2)
    ok(waited_for.resign(2))
    work("quick", "search")
    assert waited_for.log()[-1]["command"]["type"] == "resign"
    work("background")
    assert alone.get()["status"] == waited_for.get()["status"] == "finished"
    assert store.events.is_compacted(alone.id)


def test_one_owners_matches_of_ais_are_finished_one_by_one(api, store, fake_time, monkeypatch):
    monkeypatch.setattr(ai_moves, "AI_ONLY_SLICE_SECONDS", 0)
    tables = []
    for _ in range(5):
        tables.append(api.create(AI, AI))
        fake_time.now += 1
    for _ in range(6):
        handlers.process_batch(store, Work.AI_ONLY, limit=1)
    assert [table.get()["seq"] for table in tables] == [6, 0, 0, 0, 0]
