"""The casual Vigo player."""

from functools import partial

import pytest

from doubloon_workers.ai.vigo import casual
from tests.games.support import playout, win_share
from tests.games.vigo.positions import (
    END_TURN,
    VIGO,
    discard,
    dolphin,
    hand,
    pirate,
    position,
    sail,
    wave,
    with_chests,
)
from tests.workers.ai.vigo import helpers

choices = partial(helpers.choices, casual, seeds=8)
after_its_turn = partial(helpers.after_its_turn, casual)


def test_it_beats_a_random_player():
    assert win_share(VIGO, "casual", ["random"], 40) >= 0.9


def test_it_beats_a_table_of_random_players():
    assert win_share(VIGO, "casual", ["random"] * 3, 12) >= 0.75


@pytest.mark.parametrize("seats", range(2, 7))
def test_it_ends_matches_against_itself_on_the_last_sailboat(seats):
    for seed in range(3):
        *_, (last_move, _), _ = playout(VIGO, ["casual"] * seats, seed)
        assert last_move["events"][-1] == {"type": "play_stopped", "reason": "last_sailboat"}, seed


def test_the_same_seed_gives_the_same_match():
    first, second = ([entry for entry, _ in playout(VIGO, ["casual"] * 3, 1)] for _ in range(2))
    assert first == second


def test_it_remembers_a_treasure_that_matches_its_own():
    state = position("crown crown red_piece", up={(5, 3): "blue_piece"}, down={(4, 1): "crown"})
    assert choices(state) == [sail("north", 2)]


def test_it_rides_a_dolphin_to_the_key_for_its_lock():
    state = position("dolphin red_lock coin coin", up={(0, 0): "red_key", (1, 1): "blue_key"})
    assert choices(state) == [dolphin(0, 0)]


def test_it_steals_what_helps_it_most():
    assert choices(position("pirate ring ring", "empty ring blue_key")) == [pirate(1, 85)]


def test_it_sends_a_wave_where_most_is_unknown():
    # Every row but 6 has a tile seen or held.
    state = position("wave", "empty", up={(0, y): "coin" for y in range(6)})
    assert choices(state) == [wave(row=6)]


def test_it_takes_the_last_sailboat_to_win():
    assert choices(position(sailboats=5, down={(7, 3): "sailboat"})) == [sail("east", 3)]


def test_it_leaves_the_last_sailboat_when_it_would_lose():
    state = with_chests(position(sailboats=5, down={(7, 3): "sailboat"}), 40, 400)
    assert sail("east", 3) not in choices(state)


def test_it_waits_for_a_larger_chest():
    assert choices(position("coin coin ring red_piece", phase="build")) == [END_TURN]


@pytest.mark.parametrize("danger", [{"sailboats": 5}, {"idle_rounds": 12}])
def test_it_builds_at_once_when_the_end_is_near(danger):
    state = after_its_turn(position("coin coin ring red_piece", phase="build", **danger))
    assert VIGO.scores(state)[0] == (10 + 10 + 10 + 40) * 2


def test_it_drops_a_useless_key_to_keep_collecting():
    state = position("green_key " + "coin " * 5 + "red_piece " * 4, phase="build")
    assert choices(state) == [discard(96)]


def test_with_a_full_hand_it_builds_and_leaves_out_the_poorest_piece():
    tiles = "empty red_lock red_key " + "coin " * 4 + "red_piece " * 3
    state = after_its_turn(position(tiles, phase="build"))
    assert (VIGO.scores(state)[0], hand(state)) == ((4 * 40 + 4 * 10 + 40) * 4, "empty")
