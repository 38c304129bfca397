"""Breathing, rolling, swimming and searching, with values worked out from the rules."""

import pytest

from doubloon.games import IllegalMoveError
from doubloon.games.deep_sea.state import Chip
from tests.games.deep_sea.positions import DOWN, GAME, PASS, TAKE, UP, dice, diver, drop, position
from tests.games.support import FixedChance, play


@pytest.mark.parametrize("seats", range(2, 7))
def test_a_match_opens_with_32_chips_in_level_order_and_a_full_tank(seats):
    state = GAME.setup(seats, GAME.schemas.options.load({}))
    view = GAME.view(state)
    assert view["path"] == [[1]] * 8 + [[2]] * 8 + [[3]] * 8 + [[4]] * 8
    assert (view["dive"], view["air"], view["phase"], GAME.turn(state)) == (1, 25, "roll", 0)
    fresh = {"position": 0, "direction": "down", "aboard": False, "carrying": [], "score": 0}
    assert view["divers"] == [{**fresh, "banked": []}] * seats
    assert GAME.legal_moves(state) == [DOWN]


def test_a_roll_is_two_draws_of_three():
    chance = FixedChance(0, 2)
    events = GAME.decide(position(diver(), diver()), 0, DOWN, chance)
    assert chance.asked == [3, 3]
    assert events[0] == {"type": "dice_rolled", "dice": [1, 3]}


@pytest.mark.parametrize(
    ("divers", "move", "faces", "stop"),
    [
        pytest.param([diver(), diver()], DOWN, (1, 3), 4, id="the total"),
        pytest.param([diver(5, 1, 1), diver()], DOWN, (2, 3), 8, id="less the load"),
        pytest.param([diver(5, (4, 4, 4)), diver()], DOWN, (2, 3), 9, id="a stack weighs one"),
        pytest.param([diver(5, 1, 1, 1), diver()], UP, (1, 1), 5, id="never below 0"),
        pytest.param([diver(), diver(1), diver(3)], DOWN, (1, 1), 4, id="jumps going down"),
        pytest.param([diver(9), diver(8), diver(6)], UP, (1, 1), 5, id="jumps going up"),
        pytest.param([diver(30), diver()], DOWN, (3, 3), 32, id="stops at the end"),
        pytest.param([diver(29), diver(32), diver(31)], DOWN, (3, 3), 30, id="last spaces taken"),
    ],
)
def test_how_far_a_diver_swims(divers, move, faces, stop):
    assert play(GAME, position(*divers), move, *dice(*faces)).divers[0].position == stop


def test_blanks_count_as_spaces():
    state = play(GAME, position(diver(), diver(), blanks=[1, 2]), DOWN, *dice(1, 2))
    assert state.divers[0].position == 3


def test_nobody_runs_off_a_shortened_path():
    state = position(diver(), diver(), path=((3,), (4,), (4, 2)))
    state = play(GAME, play(GAME, state, DOWN, *dice(3, 3)), PASS)
    state = play(GAME, state, DOWN, *dice(3, 3))
    assert [each.position for each in state.divers] == [3, 2]


def test_a_diver_breathes_once_for_each_item_before_rolling():
    state = position(diver(3), diver(9, 1, (2, 2, 3)), phase="search", air=10)
    state = play(GAME, state, PASS)
    assert (state.turn, state.phase, state.air) == (1, "roll", 8)


def test_banked_chips_weigh_nothing_and_use_no_air():
    rich = diver(4, score=27, banked=(Chip(4, 12), Chip(4, 15)))
    state = play(GAME, position(diver(20), rich, phase="search", dive=2), PASS)
    assert state.air == 25
    assert play(GAME, state, DOWN, *dice(1, 1)).divers[1].position == 6


def test_the_turn_in_which_the_air_runs_out_is_played_in_full():
    state = play(GAME, position(diver(20), diver(9, 1, 1), phase="search", air=1), PASS)
    assert (state.turn, state.air) == (1, -1)
    state = play(GAME, state, UP, *dice(2, 2))
    assert (state.turn, GAME.legal_moves(state)) == (1, [TAKE, PASS])
    state = play(GAME, state, TAKE)
    assert (state.turn, len(state.divers[1].carrying)) == (None, 3)


@pytest.mark.parametrize(("air", "turn"), [(0, None), (1, 1)])
def test_the_dive_ends_when_the_air_is_0_and_not_before(air, turn):
    assert play(GAME, position(diver(3), diver(), phase="search", air=air), PASS).turn == turn


def test_a_diver_may_board_on_the_last_breath():
    state = play(GAME, position(diver(2, 1), diver(9), air=0), UP, *dice(1, 2), 7)
    assert (state.turn, state.divers[0].aboard, state.divers[0].banked) == (None, True, ((1, 3),))


def test_turning_back_empty_handed_is_allowed_by_default():
    assert GAME.legal_moves(position(diver(4), diver())) == [DOWN, UP]


@pytest.mark.parametrize(
    ("mover", "moves"), [(diver(4), [DOWN]), (diver(4, 1), [DOWN, UP]), (diver(32), [UP])]
)
def test_must_carry_to_turn_holds_while_a_free_space_lies_deeper(mover, moves):
    assert GAME.legal_moves(position(mover, diver(), must_carry_to_turn=True)) == moves


def test_under_must_carry_to_turn_a_diver_who_turned_and_dropped_all_swims_on():
    state = position(diver(4, direction="up"), diver(), must_carry_to_turn=True)
    assert GAME.legal_moves(state) == [UP]


def test_with_nowhere_deeper_to_go_a_diver_must_turn_back():
    assert GAME.legal_moves(position(diver(31), diver(32))) == [UP]


def test_a_diver_who_finds_no_free_space_on_the_path_is_aboard():
    state = position(diver(), diver(1), path=((4,),))
    assert GAME.legal_moves(state) == [DOWN]
    state = play(GAME, state, DOWN, *dice(2, 2))
    assert (state.divers[0].aboard, state.turn) == (True, 1)


def test_a_diver_searches_after_a_swim_of_0():
    state = play(GAME, position(diver(5, 1, 1), diver()), UP, *dice(1, 1))
    assert (state.turn, GAME.legal_moves(state)) == (0, [TAKE, PASS])


def test_taking_a_stack_takes_it_whole_and_leaves_a_blank():
    state = position(diver(2, 1), diver(), path=((1,), (4, 2, 2)), phase="search")
    state = play(GAME, state, TAKE)
    assert (state.path, state.divers[0].carrying) == (((1,), ()), ((1,), (4, 2, 2)))


def test_a_drop_puts_the_chosen_item_on_the_blank():
    state = position(diver(3, 1, (2, 3), 4), diver(), blanks=[3], phase="search")
    assert GAME.legal_moves(state) == [drop(0), drop(1), drop(2), PASS]
    state = play(GAME, state, drop(1))
    assert (state.path[2], state.divers[0].carrying, state.turn) == ((2, 3), ((1,), (4,)), 1)


def test_with_nothing_to_take_or_drop_the_turn_ends_by_itself():
    assert play(GAME, position(diver(), diver(), blanks=[2]), DOWN, *dice(1, 1)).turn == 1


def test_boarding_needs_no_exact_roll_and_shows_the_values_in_the_order_carried():
    state = position(diver(1, 3, (1, 3)), diver(20, banked=(Chip(3, 8),), score=8))
    chance = FixedChance(*dice(3, 3), 6, 2, 0)
    events = GAME.decide(state, 0, UP, chance)
    # Level 3 has 8, 9, 9, 10, 10, 11 and 11 left, and level 1 all its eight.
    assert chance.asked == [3, 3, 7, 8, 6]
    chips = [{"level": 3, "value": 11}, {"level": 1, "value": 1}, {"level": 3, "value": 8}]
    assert {"type": "diver_boarded", "seat": 0, "chips": chips} in events


def test_on_boarding_chips_are_banked_but_not_yet_scored():
    boarded = play(GAME, position(diver(1, 2), diver(9)), UP, *dice(1, 1), 7).divers[0]
    assert (boarded.carrying, boarded.banked, boarded.score) == ((), ((2, 7),), 0)


def test_a_diver_aboard_has_no_more_turns():
    state = position(diver(3), diver(aboard=True), diver(9), phase="search")
    assert play(GAME, state, PASS).turn == 2


def test_the_dive_ends_when_the_last_diver_boards():
    assert play(GAME, position(diver(1), diver(aboard=True)), UP, *dice(1, 1)).turn is None


@pytest.mark.parametrize(
    ("state", "move", "reason"),
    [
        (position(diver(), diver()), UP, "before leaving the submarine"),
        (position(diver(3, direction="up"), diver()), DOWN, "have turned back"),
        (position(diver(32), diver()), DOWN, "no free space lies deeper"),
        (position(diver(3), diver(), must_carry_to_turn=True), UP, "must carry something"),
        (position(diver(3), diver()), TAKE, "must roll before"),
        (position(diver(3), diver()), PASS, "must roll before"),
        (position(diver(3), diver(), phase="search"), DOWN, "rolled already"),
        (position(diver(3, 1), diver(), phase="search"), drop(0), "only on a blank"),
        (position(diver(3, 1), diver(), phase="search", blanks=[3]), TAKE, "space 3 is a blank"),
        (position(diver(3, 1), diver(), phase="search", blanks=[3]), drop(1), "carry 1 item"),
    ],
)
def test_an_illegal_move_is_refused_with_a_reason(state, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        play(GAME, state, move)
