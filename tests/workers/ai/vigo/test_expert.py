"""The expert Vigo player, mostly where it sees more than casual does."""

from itertools import islice
from random import Random

import pytest

from doubloon_workers.ai.vigo import casual, expert
from tests.games.vigo.positions import (
    END_TURN,
    VIGO,
    after_adding,
    discard,
    dolphin,
    hand,
    pirate,
    position,
    sail,
    wave,
    with_chests,
)
from tests.workers.ai.vigo.helpers import (
    SEED,
    after_its_turn,
    choices,
    last_positions,
    positions,
    random_player,
)

FOUR_SHIPS = ((4, 3), (11, 0), (11, 1), (11, 2))


def test_it_outscores_casual():
    ends = last_positions(expert, [casual], 8)
    leads = [last.players[seat].score - last.players[1 - seat].score for seat, last in ends]
    assert sum(lead > 0 for lead in leads) >= 7
    assert sum(leads) / len(leads) > 300


def test_a_table_of_experts_ends_on_the_last_sailboat():
    *_, last = positions([expert] * 6, SEED)
    assert sum(player.sailboats for player in last.players) == 6


def test_it_takes_over_anywhere_in_a_random_match():
    states = [it for it in islice(positions([random_player] * 3, SEED), 0, None, 5) if not it.ranks]
    assert any(state.chest for state in states)
    for state in states:
        moves = VIGO.legal_moves(state)
        assert expert(state, moves, Random(0)) in moves


def test_it_takes_the_treasure_that_a_rival_needs_and_can_reach():
    rival = "crown crown crown crown blue_piece blue_piece blue_piece"
    up = {(10, 3): "green_piece", (4, 0): "crown"}
    state = position("coin coin", rival, ships=((4, 3), (9, 0)), up=up)
    assert choices(expert, state) == [sail("north", 3)]
    assert choices(casual, state) == [sail("east", 6)]


def test_it_collects_the_treasure_of_which_more_is_left():
    up = {(4, 0): "crown", (4, 6): "ring"}
    state = position("crown ring", "", "crown crown", "crown crown", up=up, ships=FOUR_SHIPS)
    assert choices(expert, state) == [sail("south", 3)]


def test_it_keeps_a_pirate_until_there_is_something_worth_stealing():
    state = position("pirate ring", "empty")
    assert choices(casual, state) == [pirate(1, 84)]
    assert {move["type"] for move in choices(expert, state)} == {"sail"}


def test_it_steals_what_breaks_a_rivals_multiplier():
    state = position("pirate ring", "crown " * 5 + "blue_piece " * 3 + "red_piece")
    assert {move["tile"] for move in choices(expert, state)} <= set(range(84, 89))


def test_it_keeps_a_dolphin_until_it_knows_where_to_go():
    assert {move["type"] for move in choices(expert, position("dolphin ring"))} == {"sail"}


def test_it_rides_a_dolphin_to_a_treasure_that_multiplies_much():
    state = position("dolphin " + "coin " * 4 + "red_piece " * 4, up={(0, 0): "coin"})
    assert choices(expert, state) == [dolphin(0, 0)]


def test_it_sends_a_wave_where_it_can_sail_and_its_rival_cannot():
    # Row 3 would show it more, but the rival on (11, 0) can reach that row's last square.
    assert choices(expert, position("wave ring ring")) == [wave(column=4)]


def test_it_builds_with_one_group_of_treasures_and_keeps_the_other():
    tiles = "coin " * 4 + "ring " * 4 + "green_piece " * 2
    state = after_its_turn(expert, position(tiles, phase="build"))
    assert VIGO.scores(state)[0] == (4 * 10 + 2 * 20) * 4
    assert hand(state) in ("coin coin coin coin", "ring ring ring ring")


def test_it_drops_a_useless_key_to_keep_collecting():
    state = position("green_key " + "coin " * 5 + "red_piece " * 4, phase="build")
    assert choices(expert, state) == [discard(96)]


def test_it_completes_a_chest_that_somebody_else_began():
    state = position("empty coin coin coin red_piece red_piece", phase="build", sailboats=5)
    state = after_its_turn(expert, after_adding(state, 96))
    assert VIGO.scores(state)[0] == (4 * 10 + 2 * 40) * 3


def test_it_waits_for_a_larger_chest():
    assert choices(expert, position("coin coin ring red_piece", phase="build")) == [END_TURN]


def test_it_builds_to_stop_a_rival_from_winning_with_the_last_sailboat():
    state = position(
        "coin coin coin red_piece", phase="build", sailboats=5, up={(9, 0): "sailboat"}
    )
    assert VIGO.scores(after_its_turn(expert, state))[0] == (3 * 10 + 40) * 3


def test_it_builds_in_the_last_idle_round():
    state = position("coin coin ring red_piece", phase="build", idle_rounds=12)
    assert VIGO.scores(after_its_turn(expert, state))[0] == (3 * 10 + 40) * 2


@pytest.mark.parametrize(("rival", "takes"), [(0, True), (400, False)])
def test_it_takes_the_last_sailboat_only_to_win(rival, takes):
    state = with_chests(position(sailboats=5, down={(7, 3): "sailboat"}), 40, rival)
    assert (sail("east", 3) in choices(expert, state)) == takes


def test_it_rides_a_dolphin_to_the_winning_sailboat():
    state = position("dolphin", sailboats=5, down={(0, 0): "sailboat"})
    assert choices(expert, state) == [dolphin(0, 0)]
