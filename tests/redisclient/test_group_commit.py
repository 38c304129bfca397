"""Group commit. Threads stand for a web worker's greenlets."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import ResponseError

from doubloon.redisclient import group_commit
from doubloon.store import StoreError
from tests.support.waiting import PATIENCE_SECONDS, eventually

pytestmark = pytest.mark.both_stores


@pytest.fixture
def adding(redis):
    add = redis.register_script("return redis.call('INCRBY', KEYS[1], ARGV[1])")

    def steps(key, *amounts):
        totals = []
        for amount in amounts:
            totals.append((yield add, [key], [amount]))
        return totals

    return steps


class Road:
    """Holds the first trip up, and lets a test decide what becomes of the others."""

    def __init__(self, monkeypatch):
        self.sizes, self.clear, self.failure = [], threading.Event(), None
        self._call_all = group_commit.call_all
        monkeypatch.setattr(group_commit, "call_all", self._carry)

    def _carry(self, redis, calls):
        self.sizes.append(len(calls))
        if len(self.sizes) == 1:
            assert self.clear.wait(PATIENCE_SECONDS)
        elif self.failure:
            raise self.failure
        return self._call_all(redis, calls)


def queue_up(store, adding, road, callers):
    """Those who call while the first trip is away."""
    lane = store.trips._lanes[None]
    with ThreadPoolExecutor(callers + 1) as pool:
        pool.submit(store.trips.run, adding("first", 1))
        eventually(lambda: road.sizes, "the first trip")
        later = [pool.submit(store.trips.run, adding(f"key {n}", n)) for n in range(callers)]
        eventually(lambda: lane._next and len(lane._next.calls) == callers, "the callers")
        road.clear.set()
    return later


@pytest.fixture
def road(monkeypatch):
    monkeypatch.setattr(group_commit, "PATIENCE_SECONDS", PATIENCE_SECONDS)
    return Road(monkeypatch)


def test_callers_who_wait_share_the_next_trip_and_each_gets_their_own_reply(store, adding, road):
    assert [it.result() for it in queue_up(store, adding, road, 9)] == [[n] for n in range(9)]
    assert road.sizes == [1, 9]


def test_a_failed_trip_fails_all_its_callers_and_no_later_one(store, adding, road):
    road.failure = StoreError("the store is away")
    assert [it.exception() for it in queue_up(store, adding, road, 3)] == [road.failure] * 3
    road.failure = None
    assert store.trips.run(adding("later", 5)) == [5]


def test_a_leader_who_is_killed_leaves_nobody_waiting(store, adding, road):
    road.failure = SystemExit()
    errors = [type(it.exception()) for it in queue_up(store, adding, road, 3)]
    assert sorted(errors, key=str) == [SystemExit, StoreError, StoreError]


def test_a_trip_that_hangs_does_not_hold_the_next_one_up(store, adding, monkeypatch):
    road = Road(monkeypatch)
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(store.trips.run, adding("first", 1))
        eventually(lambda: road.sizes, "the first trip")
        assert store.trips.run(adding("second", 2)) == [2]
        assert not first.done()
        road.clear.set()


def test_tasks_go_side_by_side_and_a_refusal_is_one_tasks_alone(redis, store, adding, road):
    road.clear.set()
    redis.set("text", "no number")
    tasks = [adding("a", 1, 2, 3), adding("text", 1, 1), adding("b", 7), adding("c")]
    a, refused, b, c = store.trips.run_all(tasks)
    assert (a, type(refused), b, c) == ([1, 3, 6], ResponseError, [7], [])
    assert road.sizes == [3, 1, 1]


def test_only_the_scripts_that_the_server_lacked_are_sent_again(redis, store, adding):
    assert store.trips.run(adding("a", 1)) == [1]
    new = redis.register_script("return redis.call('INCR', KEYS[1]) + 100")

    def calling_new():
        return (yield new, ["b"], [])

    assert store.trips.run_all([adding("a", 1), calling_new(), adding("c", 1)]) == [[2], 101, [1]]
