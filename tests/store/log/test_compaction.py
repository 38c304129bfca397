"""A log that has ended is compacted, and reads as before."""

from itertools import combinations

import pytest

from doubloon.store import Store, keys
from doubloon.store.log import chunks, reader
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.work.outbox import Work
from doubloon_workers.processes.sweeper import sweep
from tests.support.client import AI, DOWN, GUEST, PASS, SSE, ok, refusal

pytestmark = pytest.mark.both_stores


@pytest.fixture
def compact(store, work):
    def run():
        sweep(store)
        work()

    return run


def answers(api, table):
    paths = ["", "?at=3", "/log", "/audit", "/events", "/events?after=2&limit=2"]
    replies = [api.get(table.path + path) for path in paths]
    replies.append(api.get(f"{table.path}/events?after=1", headers=SSE))
    assert {reply.status_code for reply in replies} == {200}
    return [reply.content for reply in replies]


def test_every_answer_stays_the_same_to_the_byte(api, redis, store, work, compact):
    table = api.create(GUEST, AI, AI, AI)
    table.play_out(work)
    before, stored = answers(api, table), store.backups.read_match(table.id)
    assert not store.events.is_compacted(table.id)
    compact()
    assert store.events.is_compacted(table.id)
    assert redis.xlen(keys.log(table.id)) == 1
    assert not store.outbox.has_due(Work.COMPACT)
    assert answers(api, table) == before
    store.events.cache.discard(table.id)
    assert answers(api, table) == before
    assert store.backups.read_match(table.id) == stored


def test_a_live_match_is_not_compacted_even_if_the_outbox_asks_for_it(api, redis, store, compact):
    table = api.create()
    outbox = keys.outbox(keys.bucket_of(table.id), Work.COMPACT)
    redis.zadd(outbox, {table.id: 1})
    compact()
    assert not store.events.is_compacted(table.id)
    assert not redis.exists(outbox)
    ok(table.move(0, DOWN))


def test_any_range_reads_across_chunks(api, redis, store, compact, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_ENTRIES", 2)
    table = api.short_match()
    lines = store.events.all_lines(table.id)
    compact()
    assert redis.xlen(keys.log(table.id)) == 3
    for after, until in combinations(range(-1, 9), 2):
        assert store.events.lines(table.id, after, until) == lines[after + 1 : until + 1]


def test_a_process_that_is_behind_catches_up_from_the_chunks(api, redis, compact):
    table, behind = api.create(), Store(redis)
    behind.events.load(table.id)
    ok(table.move(0, DOWN))
    last = ok(table.resign(0))
    compact()
    assert behind.events.load(table.id).match.hash == last["hash"]


def test_a_cached_match_is_checked_without_its_chunks_being_sent(api, store, compact, monkeypatch):
    table = api.short_match()
    compact()
    monkeypatch.setattr(chunks, "decompress", None)
    assert store.events.load(table.id).match.seq == 5


def test_a_retry_is_still_known_and_a_new_move_refused(api, compact):
    table = api.short_match()
    compact()
    assert ok(table.move(0, PASS, seq=1))["entries"] == table.log()[2:]
    assert refusal(table.move(0, DOWN)) == (409, "match_over")


def test_compacting_twice_changes_nothing(api, redis, store, compact):
    table = api.short_match()
    compact()
    rows = redis.xrange(keys.log(table.id))
    store.compactor.compact(store.events.load(table.id).match)
    assert redis.xrange(keys.log(table.id)) == rows


def test_a_rebuild_asks_to_compact_only_what_is_not_compacted(api, redis, store, compact):
    done = api.short_match()
    compact()
    lost = api.short_match()
    store.outbox.remove(Work.COMPACT, lost.id)
    repairs = store.indexes.rebuild([done.id, lost.id])
    assert {it.match_id: (it.added, it.removed) for it in repairs} == {
        done.id: (0, 0),
        lost.id: (1, 0),
    }
    compact()
    assert store.events.is_compacted(lost.id)


def test_a_log_with_a_gap_is_set_aside_as_it_is(api, redis, store):
    table = api.short_match()
    redis.xdel(keys.log(table.id), "2-1")
    with pytest.raises(DamagedLogError, match="entry 2"):
        store.compactor.compact(store.events.cache.get(table.id).match)
    assert redis.xlen(keys.log(table.id)) == 5
    assert [notice.match for notice in store.set_aside.all()] == [table.id]


@pytest.mark.parametrize("entries", [1, 10, 1000])
def test_a_damaged_log_keeps_no_other_from_being_compacted(api, redis, store, monkeypatch, entries):
    monkeypatch.setattr(reader, "ENTRIES_PER_ROUND_TRIP", entries)
    ids = [api.short_match().id for _ in range(5)]
    matches, logs = list(store.events.load_readable(ids)), list(map(store.events.all_lines, ids))
    redis.xdel(keys.log(ids[1]), "2-1")
    del logs[1][2]
    errors = store.compactor.compact_all(matches)
    assert {it: type(error) for it, error in errors.items()} == {ids[1]: DamagedLogError}
    assert list(map(store.events.is_compacted, ids)) == [True, False, True, True, True]
    assert list(map(store.events.all_lines, ids)) == logs


def test_a_damaged_chunk_sets_its_match_aside(api, redis, store, compact):
    table = api.short_match()
    compact()
    [(row, fields)] = redis.xrange(keys.log(table.id))
    redis.delete(keys.log(table.id))
    redis.xadd(keys.log(table.id), {**fields, b"packed": fields[b"packed"][:-1] + b"?!"}, row)
    store.events.cache.discard(table.id)
    for path in ("", "/log"):
        assert refusal(api.get(table.path + path)) == (500, "internal_error")
    assert "compacted log is damaged" in next(store.set_aside.all()).cause
