"""The deliverer in this process, with loopback receivers."""

import asyncio
import logging
from contextlib import contextmanager
from threading import Event, Thread

import pytest

from doubloon.api import create_app
from doubloon.api.schemas.webhooks import WEBHOOK_EVENT
from doubloon.limits.policy import Policy
from doubloon.matches.players import player_id
from doubloon.services.deletion import delete_matches, delete_player
from doubloon.store import Store, StoreError, keys
from doubloon.store.webhooks.deliveries import Deliveries
from doubloon_workers.webhooks import deliverer, lanes, sender
from doubloon_workers.webhooks.deliverer import RETRY_SECONDS, Deliverer
from doubloon_workers.webhooks.lanes import Lane
from tests.support.client import DOWN, GUEST, PASS, ok
from tests.support.players import Player
from tests.support.receivers import HANG
from tests.support.waiting import eventually

pytestmark = pytest.mark.both_stores

POLICY = Policy(webhook_networks=["127.0.0.1/32"])
NEVER = 3600


@pytest.fixture
def app(store):
    return create_app(store, policy=POLICY)


@pytest.fixture(autouse=True)
def _no_time_limit_runs_out(monkeypatch):
    monkeypatch.setattr(deliverer, "POLL_SECONDS", 0.02)
    monkeypatch.setattr("doubloon.store.operations.metrics.FLUSH_SECONDS", 0)
    monkeypatch.setattr(deliverer, "RETRY_SECONDS", [NEVER])
    monkeypatch.setattr(deliverer, "LEASE_SECONDS", NEVER)
    monkeypatch.setattr(sender, "TIMEOUT_SECONDS", NEVER)
    monkeypatch.setattr(lanes, "SLOW_SECONDS", NEVER)


@contextmanager
def delivering(redis, policy=POLICY):
    stopped = Event()

    async def run():
        running = asyncio.create_task(Deliverer(Store(redis), policy.destinations).run())
        await asyncio.to_thread(stopped.wait)
        assert running.cancel(), running.exception()
        await asyncio.wait([running])

    thread = Thread(target=asyncio.run, args=[run()])
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


def status(player):
    return player.get("/v1/me/webhook")


def drained(player):
    eventually(lambda: status(player)["pending"] == 0, "the deliveries")


def turn_for(player):
    return player.create(player.seat, GUEST)


def turns_in_buckets(player, count):
    buckets = set()
    while len(buckets) < count:
        buckets.add(keys.bucket_of(turn_for(player).id))


def summary(events):
    return [(it["type"], it["data"]["seq"]) for it in events]


def test_a_matchs_events_arrive_signed_and_in_order(redis, receiver, ada, bo):
    hook = receiver()
    hook.subscribe(bo)
    with delivering(redis):
        table = ada.create(ada.seat, bo.seat)
        hook.await_accepted(1)
        ok(bo.post(f"{table.path}/join"))
        ok(table.move(0, DOWN))
        ok(table.move(0, PASS))
        hook.await_accepted(2)
        ok(table.resign(0))
        events = hook.await_accepted(3)
        drained(bo)
    assert summary(events) == [("invited", 0), ("turn", 3), ("ended", 4)]
    assert [WEBHOOK_EVENT.validate(it) for it in events] == [{}] * 3
    assert len(hook.calls) == 3
    assert redis.keys("*deliveries*") == []


def test_a_new_event_does_not_wait_for_a_poll(redis, receiver, ada, monkeypatch):
    monkeypatch.setattr(deliverer, "POLL_SECONDS", NEVER)
    hook = receiver()
    hook.subscribe(ada)
    turn_for(ada)
    with delivering(redis):
        hook.await_accepted(1)
        # The subscription may begin after the first poll, so one event is not enough.
        eventually(lambda: turn_for(ada) and len(hook.accepted()) > 1, "a notified event")


def test_retries_have_one_id_and_end_with_the_schedule(redis, store, receiver, ada, monkeypatch):
    monkeypatch.setattr(deliverer, "RETRY_SECONDS", [0, 0, 0])
    hook = receiver(500)
    secret = hook.subscribe(ada)
    turn_for(ada)
    with delivering(redis):
        drained(ada)
        eventually(lambda: ("webhook_attempts", "given_up") in store.metrics.counters())
    assert len(hook.calls) == 4
    assert len({(it.id, str(it.verified(secret))) for it in hook.calls}) == 1
    assert status(ada)["last_failure"]["reason"] == "The receiver answered with status 500."
    assert store.metrics.counters()["webhook_attempts", "failed"] == 3


def test_each_failure_waits_longer_for_over_a_day_in_all(redis, receiver, ada, monkeypatch):
    waits, postpone = [], Store(redis).deliveries.postpone

    def note_the_wait(_, delivery, seconds, failed):
        waits.append(seconds)
        return postpone(delivery, 0, failed=failed)

    monkeypatch.setattr(deliverer, "RETRY_SECONDS", RETRY_SECONDS)
    monkeypatch.setattr(Deliveries, "postpone", note_the_wait)
    hook = receiver(503)
    hook.subscribe(ada)
    turn_for(ada)
    with delivering(redis):
        drained(ada)
    assert len(hook.calls) == 32
    assert waits[:8] == sorted(waits[:8])
    assert 1 <= waits[0] <= 1.1
    assert all(3600 <= it <= 3960 for it in waits[7:])
    assert sum(waits) > 24 * 3600


def test_an_event_that_keeps_failing_holds_up_no_later_one(redis, receiver, ada):
    hook = receiver(lambda call: 500 if call.event["data"]["seq"] == 0 else 204)
    hook.subscribe(ada)
    with delivering(redis):
        table = turn_for(ada)
        eventually(lambda: status(ada)["last_failure"])
        ok(table.move(0, DOWN))
        assert summary(hook.await_accepted(1)) == [("turn", 1)]
        eventually(lambda: status(ada)["pending"] == 1)
    assert len(hook.calls) == 2


def test_a_new_webhook_gets_the_pending_events_that_it_wants_at_once(redis, receiver, ada):
    old, new = receiver(500), receiver()
    old.subscribe(ada)
    with delivering(redis):
        ok(turn_for(ada).resign(0))
        eventually(lambda: len(old.calls) == 2)
        new.subscribe(ada, events=["ended"])
        drained(ada)
    assert summary(new.accepted()) == [("ended", 1)]
    assert len(old.calls) == 2


@pytest.mark.parametrize("deleted", ["webhook", "player", "match"])
def test_what_is_deleted_during_an_attempt_does_not_come_back(redis, store, receiver, ada, deleted):
    hook = receiver(HANG)
    hook.subscribe(ada)
    with delivering(redis):
        table = turn_for(ada)
        eventually(lambda: hook.calls)
        if deleted == "webhook":
            assert ada.call("DELETE", "/v1/me/webhook").status_code == 204
        elif deleted == "player":
            delete_player(store, ada.name)
        else:
            delete_matches(store, [table.id])
        hook.released.set()
        eventually(lambda: ("webhook_attempts", "failed") in store.metrics.counters())
    assert redis.keys("*deliveries*") == []
    assert bool(store.deliveries.last_failure(player_id(ada.name))) == (deleted == "match")
    assert len(hook.calls) == 1


def test_an_attempt_that_a_stop_cuts_short_is_made_at_the_next_start(redis, receiver, ada):
    hook = receiver(HANG)
    hook.subscribe(ada)
    turn_for(ada)
    with delivering(redis):
        eventually(lambda: hook.calls)
    hook.answer = 204
    with delivering(redis):
        drained(ada)
    assert [it.id for it in hook.calls] == [hook.calls[0].id] * 2
    assert status(ada)["last_failure"] is None


def test_a_stop_ends_the_lookups_that_are_under_way(redis, network, receiver, ada):
    hook = receiver()
    hook.subscribe(ada)
    turn_for(ada)
    with delivering(redis):
        hook.await_accepted(1)
        assert not network.closed
    assert network.closed


def test_two_deliverers_send_each_event_once(redis, receiver, ada):
    hook = receiver()
    hook.subscribe(ada)
    with delivering(redis), delivering(redis):
        matches = [turn_for(ada).id for _ in range(30)]
        drained(ada)
    assert sorted(it.event["data"]["match"] for it in hook.calls) == sorted(matches)


def test_a_url_that_is_no_longer_allowed_is_not_called(redis, network, receiver, ada):
    receiver().subscribe(ada)
    turn_for(ada)
    with delivering(redis, Policy()):
        assert "operator" in eventually(lambda: status(ada)["last_failure"])["reason"]
    assert network.asked == []


def test_a_working_receiver_gets_requests_at_once_and_an_untried_one_only_one(
    redis, receiver, ada, bo
):
    working, untried = receiver(), receiver(HANG)
    working.subscribe(ada)
    untried.subscribe(bo)
    turns_in_buckets(bo, 4)
    with delivering(redis):
        turn_for(ada)
        drained(ada)
        working.answer = HANG
        turns_in_buckets(ada, 4)
        eventually(lambda: len(working.calls) == 5 and untried.calls)
        assert len(untried.calls) == 1


@pytest.mark.parametrize("first_answer", [204, 500], ids=["slow", "slow to fail"])
def test_slow_receivers_leave_room_for_the_others(
    api, redis, receiver, ada, monkeypatch, first_answer
):
    monkeypatch.setattr(lanes, "SLOW_SECONDS", 0)
    # After a late notification, a receiver's only request may count as a further one.
    monkeypatch.setattr(lanes, "ROOM", dict.fromkeys(Lane, 2) | {Lane.SLOW_EXTRA: 0})
    slow, healthy = receiver(first_answer), receiver()
    players = [Player(api, f"Slow {number}") for number in range(5)]
    healthy.subscribe(ada)
    with delivering(redis):
        for player in players:
            slow.subscribe(player)
            turn_for(player)
            eventually(lambda it=player: status(it)["last_failure"] or not status(it)["pending"])
        slow.answer = HANG
        for player in players:
            turn_for(player)
        eventually(lambda: len(slow.calls) == 5 + 2)
        turn_for(ada)
        healthy.await_accepted(1)
        assert len(slow.calls) == 5 + 2


def test_it_carries_on_after_the_store_has_failed(redis, receiver, ada, monkeypatch, caplog):
    hook, failures = receiver(), {"due": 3, "lease": 3}
    for name in failures:
        works = getattr(Deliveries, name)

        def fails_at_first(*arguments, name=name, works=works):
            failures[name] -= 1
            if failures[name] >= 0:
                raise StoreError("down")
            return works(*arguments)

        monkeypatch.setattr(Deliveries, name, fails_at_first)
    hook.subscribe(ada)
    turn_for(ada)
    with delivering(redis):
        hook.await_accepted(1)
    assert caplog.messages == ["waiting for the store: down"]


def test_the_log_has_no_secret_no_url_and_nothing_of_the_reply(redis, receiver, ada, caplog):
    caplog.set_level(logging.DEBUG, "doubloon_workers")
    hook = receiver(b"HTTP/1.1 500 hidden\r\nSet-Cookie: hidden\0\r\n\r\nhidden")
    hook.url += "/hidden?hidden"
    secret = hook.subscribe(ada)
    turn_for(ada)
    with delivering(redis):
        failure = eventually(lambda: status(ada)["last_failure"])
    logged = str([failure, *map(vars, caplog.records)])
    assert "a webhook failed" in caplog.text
    assert "hidden" not in logged
    assert secret.removeprefix("whsec_") not in logged
