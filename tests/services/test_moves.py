"""Moves and batches, through the service alone."""

from itertools import pairwise

import pytest
from redis import TimeoutError as RedisTimeoutError

from doubloon.limits import concurrency
from doubloon.matches.refusals import Code, RefusedError
from doubloon.redisclient import group_commit
from doubloon.services import moves
from doubloon.services.moves import BatchItem
from doubloon.services.validation import invalid
from doubloon.store import Store
from doubloon.store.log import reader
from tests.support.client import DOWN, PASS, TAKE
from tests.support.redis_probes import watch_round_trips
from tests.support.services import context, create, move

pytestmark = pytest.mark.both_stores

MISSING = "a" * 24


def codes(outcomes):
    return [it.code if isinstance(it, RefusedError) else it.match.seq for it in outcomes]


def test_a_move_sent_again_returns_its_entry_and_all_later_ones(store):
    match_id, _ = create(store)
    [first] = move(store, match_id, 0, DOWN, seq=0).entries
    [second] = move(store, match_id, 0, TAKE, seq=1).entries
    match, entries = move(store, match_id, 0, DOWN, seq=0)
    assert (match.seq, entries) == (2, [first, second])


@pytest.mark.parametrize(("seat", "sent", "seq"), [(0, PASS, 0), (1, DOWN, 0), (0, PASS, 2)])
def test_another_move_or_seat_at_an_old_seq_or_any_move_at_a_future_seq_is_stale(
    store, seat, sent, seq
):
    match_id, _ = create(store)
    move(store, match_id, 0, DOWN)
    with pytest.raises(RefusedError) as refused:
        move(store, match_id, seat, sent, seq=seq)
    assert (refused.value.code, refused.value.facts) == (Code.STALE_SEQ, {"seq": 1})


def test_a_batch_loads_its_uncached_matches_in_one_round_trip(redis, store, monkeypatch):
    created = [create(store) for _ in range(3)]
    move(store, created[0][0], 0, DOWN)
    items = [BatchItem(match_id, tokens[0], {"move": DOWN}) for match_id, tokens in created[1:]]
    other = Store(redis)
    other.events.load(created[0][0])
    sent = watch_round_trips(redis, monkeypatch)
    assert codes(moves.make_moves(context(other), items)) == [1, 1]
    assert sent == [["EVALSHA"] * 2] * 2


def test_a_batch_decides_again_only_the_moves_that_lost_a_race(redis, store):
    (raced, raced_tokens), (calm, calm_tokens) = create(store), create(store)
    move(Store(redis), raced, 0, DOWN)
    items = [
        BatchItem(raced, raced_tokens[0], {"move": DOWN}),
        BatchItem(calm, calm_tokens[0], {"move": DOWN}),
        BatchItem(raced, raced_tokens[0], {"move": TAKE}),
    ]
    assert codes(moves.make_moves(context(store), items)) == [Code.ILLEGAL_MOVE, 1, 2]


def test_a_missing_match_and_a_wrong_token_outrank_an_invalid_item(store):
    match_id, tokens = create(store)
    fault = invalid({"seq": ["Not a valid integer."]})
    items = [
        BatchItem(MISSING, tokens[0], fault),
        BatchItem(match_id, "wrong", fault),
        BatchItem(match_id, tokens[0], fault),
        BatchItem(None, tokens[0], fault),
        BatchItem(match_id, None, {"move": DOWN}),
    ]
    assert codes(moves.make_moves(context(store, tokens[0]), items)) == [
        Code.NOT_FOUND,
        Code.UNAUTHORIZED,
        Code.INVALID_REQUEST,
        Code.INVALID_REQUEST,
        1,
    ]


@pytest.fixture
def hung_store(monkeypatch):
    """Returns a function that makes every round trip time out, and gives the list of them."""

    def hang():
        round_trips = []

        def time_out(_, calls):
            round_trips.append(calls)
            raise RedisTimeoutError

        monkeypatch.setattr(group_commit, "call_all", time_out)
        return round_trips

    return hang


@pytest.mark.parametrize(
    ("cached", "sent"),
    [(False, TAKE), (True, TAKE), (True, DOWN)],
    ids=["uncached", "refused by a stale cache", "conflict"],
)
def test_a_batch_lets_other_requests_run_between_the_logs_that_it_replays(
    redis, store, monkeypatch, cached, sent
):
    created = [create(store) for _ in range(3)]
    for match_id, _ in created:
        move(Store(redis), match_id, 0, DOWN)
    steps, fold = [], reader.fold
    monkeypatch.setattr(reader, "fold", lambda *given: steps.append("replay") or fold(*given))
    monkeypatch.setattr(concurrency, "TIME_SLICE_SECONDS", -1)
    monkeypatch.setattr(concurrency, "_wait_for_next_slice", lambda _: steps.append("pause"))
    items = [BatchItem(match_id, tokens[0], {"move": sent}) for match_id, tokens in created]
    moves.make_moves(context(store if cached else Store(redis)), items)
    assert steps.count("replay") == 3
    assert ("replay", "replay") not in pairwise(steps)


def test_a_store_that_hangs_does_not_hide_an_items_own_error(store, hung_store):
    match_id, tokens = create(store)
    hung_store()
    items = [
        BatchItem(MISSING, tokens[0], {"move": DOWN}),
        BatchItem(match_id, tokens[0], {"move": 5}),
        BatchItem(match_id, tokens[0], {"move": DOWN}),
    ]
    uncached, malformed, valid = moves.make_moves(context(store), items)
    assert (type(uncached), type(valid)) == (RedisTimeoutError, RedisTimeoutError)
    assert malformed.code is Code.INVALID_REQUEST


def test_a_batch_waits_for_only_one_timeout(store, hung_store):
    (first, first_tokens), (second, second_tokens) = create(store), create(store)
    round_trips = hung_store()
    items = [
        BatchItem(first, first_tokens[0], {"move": DOWN}),
        BatchItem(second, second_tokens[0], {"move": DOWN, "seq": 9}),
    ]
    assert list(map(type, moves.make_moves(context(store), items))) == [RedisTimeoutError] * 2
    assert len(round_trips) == 1
