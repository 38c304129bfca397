"""The winning chances in Vigo."""

import pytest

from doubloon_workers.ai.vigo import chances
from tests.games.vigo.positions import END_TURN, VIGO, after, after_adding, position, with_chests


@pytest.mark.parametrize("seats", range(2, 7))
def test_they_start_about_even_with_an_edge_for_the_earlier_seats(seats):
    odds = chances(VIGO.setup(seats, {}))
    assert odds == pytest.approx([1 / seats] * seats, abs=0.08)
    assert odds == sorted(odds, reverse=True)


def test_they_grow_with_the_lead():
    odds = [chances(with_chests(position(), points, 500))[0] for points in (40, 400, 600, 3000)]
    assert odds == sorted(set(odds))
    assert odds[-1] > 0.97


def test_like_treasures_are_better_than_unlike_ones():
    assert chances(position("coin coin coin red_piece", "ring crown goblet blue_piece"))[0] > 0.55


def test_a_treasure_in_reach_is_better_than_one_out_of_reach():
    near, far = (position("coin coin coin", up={point: "coin"}) for point in ((4, 0), (0, 0)))
    assert chances(near)[0] > chances(far)[0]


def test_a_winning_sailboat_in_reach_all_but_settles_it():
    assert chances(position(sailboats=5, down={(7, 3): "sailboat"}))[0] > 0.9


def test_ending_a_turn_or_beginning_a_chest_changes_nothing():
    state = position("coin coin ring red_piece", "crown", phase="build")
    assert chances(after(state, END_TURN)) == pytest.approx(chances(state))
    assert chances(after_adding(state, 96, 97)) == pytest.approx(chances(state))
