"""Which events an append queues."""

from datetime import datetime

import pytest

from doubloon.api.schemas.webhooks import WEBHOOK_EVENT
from doubloon.services import deletion, housekeeping, maintenance
from doubloon.store import keys
from doubloon.store.operations.capacity import Memory
from doubloon.store.webhooks.deliveries import DELIVERY_BYTES
from tests.support.client import AI, DOWN, GUEST, PASS, ok
from tests.support.players import queued
from tests.support.webhook_queues import queued_bodies, queued_events, set_webhook

pytestmark = pytest.mark.both_stores


@pytest.mark.parametrize("clock", [{}, {"turn_seconds": 60}])
def test_a_player_is_told_of_the_invitation_each_turn_and_the_end(redis, ada, bo, clock):
    set_webhook(bo)
    table = ada.create(ada.seat, bo.seat, listed=False, **clock)
    table.tokens[1] = ok(bo.post(f"{table.path}/join"))["token"]
    for seat, move in [(0, DOWN), (0, PASS), (1, DOWN), (1, PASS)]:
        ok(table.move(seat, move))
    result = ok(table.resign(0))["result"]
    bodies, about = queued_bodies(redis, bo), {"match": table.id, "game": "deep-sea", "seat": 1}
    assert [(it["type"], it["data"]) for it in bodies] == [
        ("invited", {**about, "seq": 0, "status": "waiting"}),
        ("turn", {**about, "seq": 3, "status": "playing", "continued": False}),
        ("turn", {**about, "seq": 4, "status": "playing", "continued": True}),
        ("ended", {**about, "seq": 6, "status": "finished", "result": result}),
    ]
    for body in bodies:
        assert WEBHOOK_EVENT.validate(body) == {}
        at = table.log()[body["data"]["seq"]]["at"]
        assert round(1000 * datetime.fromisoformat(body["timestamp"]).timestamp()) == at
    assert queued_events(redis, ada) == []


def test_only_the_wanted_events_are_queued(redis, ada, bo):
    set_webhook(ada, events=["ended"])
    table = queued(ada, bo)
    table.play_on(4)
    ok(table.resign(0))
    assert queued_events(redis, ada) == [("ended", table.id, 5)]


def test_an_ais_move_tells_the_player(redis, work, ada):
    set_webhook(ada)
    table = ada.create(AI, ada.seat)
    work()
    assert queued_events(redis, ada) == [("turn", table.id, table.get()["seq"])]


def test_a_declined_invitation_ends_for_all(redis, ada, bo):
    set_webhook(ada)
    table = ada.create(ada.seat, bo.seat)
    ok(bo.post(f"{table.path}/decline"))
    assert [(it["type"], it["data"]["status"]) for it in queued_bodies(redis, ada)] == [
        ("ended", "aborted")
    ]


def test_a_seat_that_has_resigned_has_no_more_turns(redis, work, ada):
    table = ada.create(ada.seat, GUEST, GUEST)
    set_webhook(ada)
    ok(table.resign(0))
    table.play_on(6, work)
    assert queued_events(redis, ada) == []


def test_a_deleted_match_takes_its_events_along(redis, store, ada):
    set_webhook(ada)
    kept, deleted = ada.create(ada.seat, GUEST), ada.create(ada.seat, GUEST)
    deletion.delete_matches(store, [deleted.id])
    assert queued_events(redis, ada) == [("turn", kept.id, 0)]


def test_the_longest_backlogs_are_cut_to_a_share_of_the_memory(redis, store, ada, bo, monkeypatch):
    for player, moves in ((ada, 12), (bo, 1)):
        set_webhook(player)
        player.create(player.seat, GUEST).play_on(moves)
    assert (len(queued_events(redis, ada)) > 5, len(queued_events(redis, bo))) == (True, 2)
    limit = 5 * DELIVERY_BYTES / housekeeping.DELIVERIES_SHARE
    monkeypatch.setattr(store.capacity, "total_memory", lambda: Memory(0, limit))
    list(housekeeping.Housekeeping(store).make_room())
    assert [len(queued_events(redis, it)) for it in (ada, bo)] == [3, 2]


def test_rebuild_repairs_the_buckets_copies_and_tells_nothing_again(redis, store, ada, bo):
    ada.create(ada.seat, GUEST)
    set_webhook(ada)
    redis.delete(*(keys.webhook_events(bucket) for bucket in keys.BUCKETS))
    redis.hset(keys.webhook_events(0), "nobody", "turn")
    maintenance.rebuild_indexes(store, lambda repairs, _: repairs, pytest.fail)
    assert not redis.hexists(keys.webhook_events(0), "nobody")
    table = ada.create(ada.seat, GUEST)
    assert queued_events(redis, ada) == [("turn", table.id, 0)]
