from random import Random

import pytest

from doubloon_workers.ai.deep_sea import FIXED
from tests.games.deep_sea.positions import DOWN, GAME, PASS, TAKE, UP, diver, position


def choice(name, me, **fields):
    state = position(me, diver(), **fields)
    return FIXED[name](state, GAME.legal_moves(state), Random(1_000_000))


@pytest.mark.parametrize("name", FIXED)
def test_a_fixed_strategy_does_what_its_name_says(name):
    depth, items = map(int, name.split("-")[1::2])
    assert choice(name, diver(depth - 1), phase="search") == PASS
    assert choice(name, diver(depth - 1)) == DOWN
    assert choice(name, diver(depth), phase="search") == TAKE
    assert choice(name, diver(depth, 1)) == UP
    second = choice(name, diver(depth - 2, 1, direction="up"), phase="search")
    assert second == (TAKE if items == 2 else PASS)
    assert choice(name, diver(2, 1, 1, direction="up"), phase="search") == PASS


def test_a_fixed_strategy_takes_at_the_bottom_of_a_short_path():
    assert choice("depth-25-take-1", diver(4), path=((1,),) * 4, phase="search") == TAKE


def test_a_fixed_strategy_never_drops():
    assert choice("depth-6-take-2", diver(4, 1, direction="up"), phase="search", blanks=[4]) == PASS
