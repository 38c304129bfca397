"""The end of a dive and of the game, with values worked out from the rules."""

import pytest

from doubloon.games.deep_sea.state import Chip
from tests.games.deep_sea.positions import GAME, UP, dice, diver, position
from tests.games.support import apply_scoring, play


def aboard(*chips, score=0):
    return diver(aboard=True, direction="up", banked=tuple(Chip(*c) for c in chips), score=score)


def after_scoring(*divers, **fields):
    return apply_scoring(GAME, position(*divers, turn=None, **{"last_aboard": 0, **fields}))


def test_boarded_chips_add_to_the_score_once():
    state = after_scoring(aboard((1, 3), (2, 7), (4, 12), score=3), aboard(), dive=2)
    assert GAME.scores(state) == [22, 0]


def test_a_stranded_diver_keeps_earlier_points_and_scores_nothing():
    stranded = diver(9, 4, 4, score=5, banked=(Chip(2, 5),))
    assert GAME.scores(after_scoring(stranded, aboard())) == [5, 0]


def test_lost_chips_sink_deepest_diver_first_in_piles_of_three_with_old_stacks_broken_up():
    shallow, deep = diver(1, 1, (2, 3, 4)), diver(3, 4, (3, 3), 2)
    state = after_scoring(shallow, deep, path=((1,), (), (2,)))
    assert state.path == ((1,), (2,), (4, 3, 3), (2, 1, 2), (3, 4))


def test_a_new_dive_starts_afresh_on_a_path_without_gaps():
    laden = diver(9, 1, 1, direction="up")
    state = after_scoring(laden, aboard((1, 2)), blanks=[1, 2, 5], air=-1)
    assert (state.dive, state.air, state.phase) == (2, 25, "roll")
    assert state.path == ((1,),) * 5 + ((2,),) * 8 + ((3,),) * 8 + ((4,),) * 8 + ((1, 1),)
    assert state.divers == (diver(), diver(score=2, banked=(Chip(1, 2),)))


def test_the_deepest_stranded_diver_starts_the_next_dive():
    assert after_scoring(aboard(), diver(4), diver(17), diver(6, 1)).turn == 2


def test_if_none_was_stranded_the_last_to_board_starts():
    state = position(diver(1), diver(2), diver(3), turn=2)
    for _ in range(3):
        state = play(GAME, state, UP, *dice(3, 3))
    assert apply_scoring(GAME, state).turn == 1


def test_the_game_ends_after_the_third_dive_and_keeps_its_number():
    state = after_scoring(aboard((1, 3)), aboard((2, 4)), dive=3)
    assert (GAME.ranks(state), GAME.turn(state), state.dive) == ((2, 1), None, 3)


def test_the_game_ends_early_when_the_path_is_empty():
    state = after_scoring(aboard((1, 3)), aboard(), path=((), ()))
    assert (GAME.ranks(state), state.dive) == ((1, 2), 1)


def test_chips_that_sink_keep_an_emptied_path_in_play():
    state = after_scoring(aboard(), diver(1, 2), path=((), ()))
    assert (GAME.ranks(state), state.path, state.turn) == (None, ((2,),), 1)


@pytest.mark.parametrize(
    ("first", "second", "ranks"),
    [
        pytest.param([(4, 12)], [(3, 11), (1, 2)], (2, 1, 3), id="points come first"),
        pytest.param([(3, 8), (2, 4)], [(4, 12)], (2, 1, 3), id="then level 4"),
        pytest.param([(3, 8)], [(2, 4), (2, 4)], (1, 2, 3), id="then level 3"),
        pytest.param([(1, 2), (1, 2)], [(2, 4)], (2, 1, 3), id="then level 2"),
        pytest.param([(2, 5), (1, 0)], [(2, 5)], (1, 2, 3), id="then level 1"),
        pytest.param([(2, 5)], [(2, 5)], (1, 1, 3), id="then shared"),
    ],
)
def test_ties(first, second, ranks):
    assert GAME.ranks(after_scoring(aboard(*first), aboard(*second), aboard(), dive=3)) == ranks
