"""The fixed Vigo strategies."""

import pytest

from doubloon_workers.ai.vigo import FIXED
from tests.games.vigo.positions import END_TURN, VIGO, position, sail, with_chests
from tests.workers.ai.vigo.helpers import SEED, after_its_turn, choices, positions

IN_SIGHT = {(4, 0): "red_piece", (0, 3): "coin"}


def test_face_value_takes_the_piece_with_most_points():
    assert choices(FIXED["face-value"], position("coin", up=IN_SIGHT)) == [sail("north", 3)]


def test_one_treasure_takes_more_of_what_it_holds():
    assert choices(FIXED["one-treasure"], position("coin", up=IN_SIGHT)) == [sail("west", 4)]


def test_the_sprinter_takes_sailboats_only_while_it_is_ahead():
    state = position(up={(4, 0): "red_piece", (0, 3): "sailboat"})
    assert choices(FIXED["sprinter"], with_chests(state, 200, 40)) == [sail("west", 4)]
    assert choices(FIXED["sprinter"], with_chests(state, 40, 200)) == [sail("north", 3)]


def test_only_the_sprinter_builds_with_six_pieces():
    state = position("coin " * 3 + "red_piece " * 3, phase="build")
    assert VIGO.scores(after_its_turn(FIXED["sprinter"], state))[0] == (30 + 120) * 3
    assert choices(FIXED["one-treasure"], state) == [END_TURN]


@pytest.mark.parametrize("name", FIXED)
def test_each_builds_chests_and_finishes_a_match(name):
    *_, last = positions([FIXED[name]] * 2, SEED)
    assert all(player.chests for player in last.players)
