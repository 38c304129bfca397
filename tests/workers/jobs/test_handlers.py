"""A batch of work from the outbox."""

import pytest

from doubloon.store import keys
from doubloon.store.work.outbox import Lease, Work
from doubloon_workers.jobs import ai_moves, handlers
from tests.support.client import AI, GUEST

pytestmark = pytest.mark.both_stores


def test_doing_the_same_work_twice_appends_it_once(api, store, work, monkeypatch):
    table = api.create(AI, GUEST)
    work()
    log = table.log()
    monkeypatch.setattr(store.outbox, "claim", lambda *_: ([Lease(table.id, False)], False))
    handlers.process_batch(store, Work.AI)
    handlers.process_batch(store, Work.SCORE)
    assert table.log() == log


def test_a_match_whose_job_fails_holds_up_no_other(api, work, monkeypatch, caplog):
    def choose(game, state, level, *_):
        assert level != "random", "a fault that no fallback handles"
        return game.legal_moves(state)[0]

    monkeypatch.setattr(ai_moves, "safe_move", choose)
    broken = api.create({"kind": "ai", "level": "random"}, GUEST)
    healthy = [api.create(AI, GUEST) for _ in range(10)]
    work()
    assert [table.get()["turn"] for table in [broken, *healthy]] == [0] + [1] * 10
    assert f"ai work failed for match {broken.id}" in caplog.text


def test_work_for_a_match_that_is_gone_leaves_the_outbox(api, redis, work):
    redis.delete(keys.log(api.create(AI, GUEST).id))
    work()
    assert redis.keys("*outbox*") == []
