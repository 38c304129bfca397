"""A batch of work from the outbox."""

import pytest

from doubloon.matches import commands
from doubloon.store import Store, keys
from doubloon.store.work.outbox import Lease, Work
from doubloon_workers.jobs import ai_moves, attempts, handlers
from tests.support.client import AI, GUEST, ok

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


@pytest.mark.parametrize(("seconds", "groups"), [(3600, [4]), (-1, [4, 3, 2, 1])])
def test_matches_share_an_append_unless_they_are_slow_to_decide(
    api, store, monkeypatch, seconds, groups
):
    tables, sizes, update_all = (
        [api.create(AI, GUEST) for _ in range(4)],
        [],
        store.events.update_all,
    )
    monkeypatch.setattr(attempts, "GROUP_SECONDS", seconds)
    monkeypatch.setattr(ai_moves, "AI_SLICE_SECONDS", 3600)
    monkeypatch.setattr(
        store.events,
        "update_all",
        lambda ids, change: sizes.append(len(ids)) or update_all(ids, change),
    )
    assert handlers.process_batch(store, Work.AI) == 4
    assert sizes == groups
    assert [table.get()["turn"] for table in tables] == [1] * 4


@pytest.mark.parametrize("seconds", [3600, -1])
def test_a_match_that_changes_while_its_ai_thinks_is_decided_again(
    api, redis, store, monkeypatch, seconds
):
    ids = [api.create(AI, GUEST, GUEST).id for _ in range(3)]
    unchanged, choose = set(ids), ai_moves.choose_ai_move

    def choose_after_a_resignation(store, secret, level, match):
        if match.id in unchanged:
            unchanged.remove(match.id)
            Store(redis).events.update(match.id, lambda draft: draft.execute(commands.resign(2)))
        return choose(store, secret, level, match)

    monkeypatch.setattr(attempts, "GROUP_SECONDS", seconds)
    monkeypatch.setattr(ai_moves, "AI_SLICE_SECONDS", 3600)
    monkeypatch.setattr(ai_moves, "choose_ai_move", choose_after_a_resignation)
    handlers.process_batch(store, Work.AI)
    assert [(it.turn, it.resigned) for it in store.events.load_readable(ids)] == [(1, (2,))] * 3


def test_one_batch_does_an_ais_turn_and_the_scoring_next_to_it(api, store, monkeypatch):
    monkeypatch.setattr(ai_moves, "AI_SLICE_SECONDS", 3600)
    table = api.create(GUEST, AI, AI)
    while (match := table.get())["status"] != "finished":
        assert match["turn"] == 0
        match = ok(table.move(0, match["legal_moves"][-1]))
        handlers.process_batch(store, Work.SCORE if match["status"] == "scoring" else Work.AI)
    assert [entry["by"] for entry in table.log()].count("server") == 3
