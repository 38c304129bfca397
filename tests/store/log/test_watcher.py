"""Watched matches. Two stores on one Redis stand for two processes."""

import queue

import pytest
from redis import TimeoutError as RedisTimeoutError

from doubloon.matches.commands import Command
from doubloon.matches.entries import encode
from doubloon.matches.refusals import Code
from doubloon.redisclient import group_commit
from doubloon.services import seats
from doubloon.store import Store, keys
from doubloon.store.log import cache, notifications, watch, watcher
from doubloon.store.log.draft import Draft
from tests.support.client import DOWN, GUEST, OPEN, PASS
from tests.support.redis_probes import watch_round_trips
from tests.support.services import context, create, move
from tests.support.waiting import TIMEOUT_SECONDS, eventually

pytestmark = pytest.mark.both_stores


@pytest.fixture(autouse=True)
def no_polling(monkeypatch):
    monkeypatch.setattr(watcher, "POLL_SECONDS", 300)
    monkeypatch.setattr(notifications, "QUIET_SECONDS", 300)


@pytest.fixture
def other(redis):
    return Store(redis)


@pytest.fixture
def reads(store, monkeypatch):
    """The ids of the matches that `store` loads from now on."""
    loaded, load_all = [], store.events.load_all
    monkeypatch.setattr(
        store.events, "load_all", lambda ids, *rest: loaded.extend(ids) or load_all(ids, *rest)
    )
    return loaded


@pytest.fixture
def watching(redis, store):
    """A function that watches a match, once the subscription stands and has caught up."""
    subscribed, added = queue.SimpleQueue(), []
    store.notifications.subscribe("nobody", subscribed.put)
    subscribed.get(timeout=TIMEOUT_SECONDS)

    def add(match_id):
        # Otherwise the notification of the match's creation may arrive late, and cause a read.
        redis.publish(keys.APPEND_CHANNEL, "nobody")
        subscribed.get(timeout=TIMEOUT_SECONDS)
        added.append((store.events.watcher.add(match_id, listener := lambda: None), listener))
        store.events.load(match_id)
        return added[-1][0]

    yield add
    for pair in added:
        store.events.watcher.remove(*pair)
    store.notifications.unsubscribe("nobody", subscribed.put)


def await_seq(watched, seq):
    eventually(lambda: watched.record and watched.record.match.seq == seq, f"entry {seq}")


def test_the_entries_of_another_process_arrive_without_a_read(
    redis, store, other, watching, reads, monkeypatch
):
    match_id, _ = create(other)
    watched = watching(match_id)
    reads.clear()
    move(other, match_id, 0, DOWN)
    match, _ = move(other, match_id, 0, PASS)
    await_seq(watched, 2)
    lines = other.events.lines(match_id, 0, 2)
    sent = watch_round_trips(redis, monkeypatch)
    assert (watched.record.match, store.events.lines(match_id, 0, 2)) == (match, lines)
    assert reads == sent == []


def test_an_own_append_updates_the_watch_at_once(store, watching):
    match_id, _ = create(store)
    watched = watching(match_id)
    match, _ = move(store, match_id, 0, DOWN)
    assert watched.record.match == match


def test_a_token_that_another_process_adds_is_read_and_never_published(
    redis, store, other, watching
):
    match_id, _ = create(other, GUEST, OPEN)
    watched, published = watching(match_id), queue.SimpleQueue()
    store.notifications.subscribe(match_id, published.put)
    joined = seats.join(context(other), match_id, None, None)
    await_seq(watched, 1)
    assert watched.record.seat_of(joined.token) == 1
    assert b"\n" not in published.get(timeout=TIMEOUT_SECONDS)
    store.notifications.unsubscribe(match_id, published.put)


@pytest.mark.parametrize("flaw", ["another database", "altered", "after a gap", "no JSON"])
def test_lines_that_cannot_be_trusted_cause_a_read_instead(redis, other, watching, reads, flaw):
    match_id, _ = create(other)
    watched = watching(match_id)
    lines = unstored_lines(watched.record)
    sender, lines = {
        "another database": (b"7:x", lines),
        "altered": (b"0:x", [lines[0].replace(b'"seat":0', b'"seat":1', 1)]),
        "after a gap": (b"0:x", lines[1:]),
        "no JSON": (b"0:x", [b"{"]),
    }[flaw]
    reads.clear()
    redis.publish(keys.APPEND_CHANNEL, b"\n".join([b"%b %b" % (match_id.encode(), sender), *lines]))
    eventually(lambda: reads, "a read")
    assert watched.record.match.seq == 0


def unstored_lines(record):
    draft = Draft(record, record.secret)
    for body in (DOWN, PASS):
        draft.execute(Command("player", 0, body))
    return list(map(encode, draft.entries))


def test_an_own_append_whose_reply_was_lost_is_found_by_reading(store, watching, monkeypatch):
    match_id, _ = create(store)
    watched, call_all = watching(match_id), group_commit.call_all

    def lose_the_reply(*arguments):
        monkeypatch.setattr(group_commit, "call_all", call_all)
        call_all(*arguments)
        raise RedisTimeoutError

    monkeypatch.setattr(group_commit, "call_all", lose_the_reply)
    with pytest.raises(RedisTimeoutError):
        move(store, match_id, 0, DOWN)
    await_seq(watched, 1)


def test_a_read_that_an_outage_fails_is_tried_again(store, other, watching, monkeypatch):
    monkeypatch.setattr(watcher, "RETRY_SECONDS", 0.01)
    match_id, _ = create(other, GUEST, OPEN)
    watched, load_all = watching(match_id), store.events.load_all
    monkeypatch.setattr(store.events, "load_all", lambda ids: [RedisTimeoutError() for _ in ids])
    seats.join(context(other), match_id, None, None)
    eventually(lambda: watched.error, "the failure")
    monkeypatch.setattr(store.events, "load_all", load_all)
    await_seq(watched, 1)
    assert watched.error is None


def test_a_deleted_match_fails_its_watch(other, watching):
    match_id, _ = create(other)
    watched = watching(match_id)
    other.removal.delete(match_id)
    eventually(lambda: watched.error, "the failure")
    assert watched.error.code is Code.NOT_FOUND


def test_a_read_that_was_overtaken_does_not_take_the_watch_back(store, watching):
    match_id, _ = create(store)
    watched = watching(match_id)
    first = watched.record
    move(store, match_id, 0, DOWN)
    second = watched.record
    move(store, match_id, 0, PASS)
    store.events.cache.put(second, first, store.events.lines(match_id, 0, 1))
    assert watched.record.match.seq == 2
    assert store.events.lines(match_id, -1, 2) == store.events.all_lines(match_id)


def test_a_watch_follows_a_log_that_has_lost_entries(redis, store, watching):
    match_id, _ = create(store)
    before = redis.dump(keys.log(match_id))
    watched = watching(match_id)
    move(store, match_id, 0, DOWN)
    redis.restore(keys.log(match_id), 0, before, replace=True)
    assert store.events.load(match_id).match.seq == watched.record.match.seq == 0
    assert watched.recent_lines(0, 1) is None


def test_lines_that_are_no_longer_in_memory_are_read(store, watching, monkeypatch):
    monkeypatch.setattr(watch, "MAX_RECENT_LINES", 2)
    match_id, _ = create(store)
    watched = watching(match_id)
    for seat, body in [(0, DOWN), (0, PASS), (1, DOWN)]:
        move(store, match_id, seat, body)
    log = store.events.all_lines(match_id)
    assert (watched.recent_lines(1, 3), watched.recent_lines(0, 3)) == (log[2:], None)
    for after in range(-1, 3):
        for until in range(after, 4):
            assert store.events.lines(match_id, after, until) == log[after + 1 : until + 1]


def test_a_watched_match_is_never_evicted_and_nothing_is_kept_once_it_is_unwatched(
    store, monkeypatch
):
    monkeypatch.setattr(cache, "MAX_CACHED_MATCHES", 1)
    match_id, _ = create(store)
    watched = store.events.watcher.add(match_id, listener := lambda: None)
    record = store.events.load(match_id)
    create(store)
    assert store.events.cache.get(match_id) == record
    store.events.watcher.remove(watched, listener)
    create(store)
    assert (store.events.cache.get(match_id), store.events.cache.watches) == (None, {})


def test_an_encoding_is_shared_until_the_next_change_and_within_a_limit(store, watching):
    match_id, _ = create(store)
    watched, _ = watching(match_id), watching(match_id)
    old = watched.record
    assert watched.shared(old, "key", lambda: b"first") == b"first"
    assert watched.shared(old, "key", lambda: b"second") == b"first"
    watched.shared(old, "large", lambda: bytes(watch.MAX_SHARED_BYTES))
    assert watched.shared(old, "large", lambda: b"again") == b"again"
    move(store, match_id, 0, DOWN)
    assert watched.shared(old, "key", lambda: b"late") == b"late"
    assert watched.shared(watched.record, "key", lambda: b"new") == b"new"
