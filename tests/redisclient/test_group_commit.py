"""Group commit. Threads stand for a web worker's greenlets."""

import threading
from collections import UserList
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import RedisError, ResponseError

from doubloon.redisclient import batcher, group_commit
from doubloon.redisclient.group_commit import GroupCommit
from tests.support.waiting import TIMEOUT_SECONDS, eventually

pytestmark = pytest.mark.both_stores


class Network:
    """Delays the first round trip until `resume` is set, and can fail the later ones."""

    def __init__(self, monkeypatch):
        self.group_sizes, self.resume, self.failure = [], threading.Event(), None
        self._call_all = group_commit.call_all
        monkeypatch.setattr(group_commit, "call_all", self._send)

    def _send(self, redis, calls):
        self.group_sizes.append(len(calls))
        if len(self.group_sizes) == 1:
            assert self.resume.wait(TIMEOUT_SECONDS)
        elif self.failure:
            raise self.failure
        return self._call_all(redis, calls)


class WatchedCalls(UserList):
    """Notes when it is copied into a group."""

    joined = False

    def __iter__(self):
        self.joined = True
        return iter(self.data)


@pytest.fixture
def commit(redis):
    return GroupCommit(redis)


@pytest.fixture
def add(redis):
    script = redis.register_script("return redis.call('INCRBY', KEYS[1], ARGV[1])")
    return lambda key, amount: (script, [key], [amount])


@pytest.fixture
def network(monkeypatch):
    monkeypatch.setattr(batcher, "MAX_WAIT_SECONDS", TIMEOUT_SECONDS)
    return Network(monkeypatch)


def call_during_a_round_trip(commit, add, network, callers):
    calls = [WatchedCalls([add(f"key {n}", n)]) for n in range(callers)]
    with ThreadPoolExecutor(callers + 1) as pool:
        pool.submit(commit.call, [add("first", 1)])
        eventually(lambda: network.group_sizes, "the first round trip")
        futures = [pool.submit(commit.call, it) for it in calls]
        eventually(lambda: all(it.joined for it in calls), "the callers")
        network.resume.set()
    return futures


def test_callers_who_wait_share_one_round_trip_and_get_their_own_replies(commit, add, network):
    futures = call_during_a_round_trip(commit, add, network, 9)
    assert [it.result() for it in futures] == [[n] for n in range(9)]
    assert network.group_sizes == [1, 9]


def test_a_failed_round_trip_fails_all_its_callers_and_no_later_one(commit, add, network):
    network.failure = RedisError("the store is down")
    futures = call_during_a_round_trip(commit, add, network, 3)
    assert [it.result() for it in futures] == [[network.failure]] * 3
    network.failure = None
    assert commit.call([add("later", 5)]) == [5]


def test_a_leader_who_is_killed_leaves_nobody_waiting(commit, add, network):
    network.failure = SystemExit()
    futures = call_during_a_round_trip(commit, add, network, 3)
    errors = [type(it.exception() or it.result()[0]) for it in futures]
    assert sorted(errors, key=str) == [SystemExit, RedisError, RedisError]


def test_a_round_trip_that_hangs_does_not_hold_up_the_next(commit, add, monkeypatch):
    network = Network(monkeypatch)
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(commit.call, [add("first", 1)])
        eventually(lambda: network.group_sizes, "the first round trip")
        assert commit.call([add("second", 2)]) == [2]
        assert not first.done()
        network.resume.set()


def test_a_script_that_fails_does_not_fail_the_rest_of_its_group(redis, commit, add, network):
    network.resume.set()
    redis.set("text", "no number")
    first, failed, last = commit.call([add("a", 1), add("text", 1), add("b", 7)])
    assert (first, type(failed), last) == (1, ResponseError, 7)
    assert network.group_sizes == [3]


def test_only_the_scripts_that_the_server_lacked_are_sent_again(redis, commit, add):
    assert commit.call([add("a", 1)]) == [1]
    new = redis.register_script("return redis.call('INCR', KEYS[1]) + 100")
    assert commit.call([add("a", 1), (new, ["b"], []), add("c", 1)]) == [2, 101, 1]
