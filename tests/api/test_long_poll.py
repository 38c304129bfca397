"""What waiting costs: who is woken, and how often the store is read."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from doubloon.api import long_poll, replies, waiting
from doubloon.api.state import EXTENSION
from doubloon.store import Store
from doubloon.store.log import watcher
from tests.support.client import DOWN, GUEST, PASS, ok
from tests.support.redis_probes import watch_round_trips
from tests.support.services import move
from tests.support.waiting import TIMEOUT_SECONDS, eventually

pytestmark = pytest.mark.both_stores

WAIT = 2 * TIMEOUT_SECONDS


@pytest.fixture
def pool(app, store, monkeypatch):
    """Threads for requests that wait. Nothing polls, and the subscription stands."""
    for module in (long_poll, watcher):
        monkeypatch.setattr(module, "POLL_SECONDS", 300)
    subscribed = []
    store.notifications.subscribe("nobody", lambda _: subscribed.append(True))
    eventually(lambda: subscribed, "the subscription")
    with ThreadPoolExecutor(8) as threads:
        yield threads
        app.extensions[EXTENSION].waiters.shut_down()


@pytest.fixture
def calls(monkeypatch):
    """A function that makes a list record the first argument of each call of a function."""

    def record(owner, name):
        made, function = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *it: made.append(it[0]) or function(*it))
        return made

    return record


@pytest.fixture
def sleepers(monkeypatch):
    asleep, sleep = set(), waiting.Waiter.sleep
    monkeypatch.setattr(
        waiting.Waiter,
        "sleep",
        lambda it, *rest, **more: asleep.add(it) or sleep(it, *rest, **more),
    )
    return asleep


def test_an_append_wakes_only_the_waits_whose_condition_it_meets(api, pool, calls, sleepers):
    table = api.create(GUEST, GUEST, GUEST)
    second, third, end = (pool.submit(table.get, seat, wait=WAIT) for seat in (1, 2, None))
    eventually(lambda: len(sleepers) == 3, "the waits")
    woken = calls(waiting.Waiter, "wake")
    ok(table.move(0, DOWN))
    assert woken == []
    ok(table.move(0, PASS))
    assert (second.result(TIMEOUT_SECONDS)["turn"], len(woken)) == (1, 1)
    assert not (third.done())
    assert not (end.done())


@pytest.mark.parametrize("wait", ["spectator", "seat", "move"])
def test_a_wait_that_times_out_answers_with_the_match_as_it_is(api, store, monkeypatch, wait):
    table = api.create(GUEST, GUEST, GUEST)
    ok(table.move(0, DOWN))
    if wait != "move":
        ok(table.move(0, PASS))

    def time_out_after_a_move(*_):
        move(store, table.id, 1, DOWN)
        return False

    monkeypatch.setattr(long_poll.MatchPoll, "sleep_until", time_out_after_a_move)
    if wait == "move":
        answer = ok(table.move(0, PASS, {"wait": WAIT}))
        assert [it["seq"] for it in answer["entries"]] == [2, 3]
    else:
        answer = table.get(0 if wait == "seat" else None, wait=WAIT)
    assert (answer["seq"], answer["hash"]) == (3, table.get()["hash"])


def test_the_readers_of_a_match_share_one_encoding_and_need_no_read(
    redis, store, api, pool, calls, sleepers
):
    table = api.create()
    readers = [pool.submit(table.get, after=0, wait=WAIT) for _ in range(5)]
    eventually(lambda: len(sleepers) == 5, "the waits")
    reads, views = calls(store.events, "load_all"), calls(replies, "match_json")
    move(Store(redis), table.id, 0, DOWN)
    answers = [it.result(TIMEOUT_SECONDS) for it in readers]
    assert (reads, len(views)) == ([], 1)
    assert answers == [table.get()] * 5


def test_a_wait_for_a_turn_sleeps_through_the_players_other_changes(ada, pool, calls, sleepers):
    own = ada.create(ada.seat, GUEST)
    ok(own.move(0, DOWN))
    ok(own.move(0, PASS))
    waiting_for_turn = pool.submit(ada.turns, wait=WAIT)
    eventually(lambda: sleepers, "the wait")
    woken = calls(waiting.Waiter, "wake")
    ok(ada.create(GUEST, ada.seat).resign(0))
    ok(own.move(1, DOWN))
    ok(own.move(1, PASS))
    assert [it["id"] for it in waiting_for_turn.result(TIMEOUT_SECONDS)["matches"]] == [own.id]
    assert len(woken) == 1


@pytest.mark.parametrize("path", ["/v1/matches", "/v1/me/matches", "/v1/me/turns"])
def test_a_list_loads_its_matches_in_one_round_trip(redis, ada, monkeypatch, path):
    for _ in range(40):
        ada.create(ada.seat, GUEST)
    ada.get(path)
    sent = watch_round_trips(redis, monkeypatch)
    assert len(ada.get(path, limit=35)["matches"]) == 35
    [loads] = [trip for trip in sent if trip.count("EVALSHA") > 1]
    assert len(loads) in (35, 36)
