from random import Random

import pytest

from doubloon_workers.ai.star_of_africa import FIXED
from tests.games.star_of_africa.positions import BUY, GAME, LAND, at, fly, position


def choice(name, state):
    return FIXED[name](state, GAME.legal_moves(state), Random(1_000_000))


def test_the_walker_walks_where_the_jet_setter_flies():
    state = position(at("cairo"))
    assert choice("walker", state) == LAND
    assert choice("jet-setter", state) == fly("suakin")


def test_cape_first_makes_for_the_prize_while_it_is_there():
    state = position(at("ocomba"), emptied=["ocomba"])
    assert choice("cape-first", state) == fly("cape_town")
    assert choice("cape-first", state._replace(prize_paid=True)) == LAND


@pytest.mark.parametrize("name", FIXED)
def test_each_buys_the_token_under_it_and_races_home_with_the_diamond(name):
    assert choice(name, position(at("egypt"))) == BUY
    assert choice(name, position(at("tripoli", diamond=True))) == fly("tangier")
