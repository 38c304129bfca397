"""Moves and batches, through the service alone."""

import pytest

from doubloon.matches.refusals import Code, RefusedError
from doubloon.services import moves
from doubloon.services.moves import BatchItem
from doubloon.services.validation import invalid
from doubloon.store import Store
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
