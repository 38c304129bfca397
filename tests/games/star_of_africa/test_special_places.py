import pytest

from tests.games.star_of_africa.positions import (
    BEDOUINS,
    BUY,
    END,
    GAME,
    LAND,
    NORTH_PIRATES,
    SEA,
    SOUTH_PIRATES,
    TRY,
    after_travel,
    at,
    events,
    fly,
    narration,
    next_turn,
    play,
    player,
    position,
    reachable,
)


@pytest.mark.parametrize(
    ("origin", "way"),
    [("land:whalefish_bay:cape_town:3", LAND), ("sea:cape_town:atlantic_fork:1", SEA)],
)
def test_the_first_in_cape_town_gets_5000_in_time_to_buy_its_token(origin, way):
    state = after_travel(position(at(origin, money=0)), way, 4, "cape_town")
    assert player(state)["money"] == 5000
    assert BUY in GAME.legal_moves(state)


def test_the_cape_town_prize_is_paid_once_a_match():
    state = play(position(at("tamatave"), at("st_helena")), fly("cape_town"))
    state = play(play(state, END), fly("cape_town"))
    assert GAME.scores(state) == [7000, 2000]


@pytest.mark.parametrize(
    ("token", "money"),
    [("topaz", 11000), ("emerald", 13000), ("ruby", 15000), ("blank", 5000), ("robber", 0)],
)
def test_gems_pay_double_on_the_gold_coast(token, money):
    assert player(play(position(at("gold_coast")), TRY, 6, token))["money"] == money


def test_a_blank_on_the_slave_coast_costs_exactly_the_next_turn():
    state = play(position(at("slave_coast")), BUY, "blank")
    state = after_travel(state, LAND, 1, "land:cairo:egypt:1")
    assert (state.turn, state.round) == (1, 2)
    state = after_travel(state, LAND, 1, "land:cairo:egypt:2")
    assert (state.turn, state.round) == (0, 3)


def test_a_missed_turn_is_described():
    state = position(at("egypt"), at("slave_coast", misses_turn=True))
    assert narration(events(state, TRY, 1)) == (
        "Ann rolls 1. The token at Egypt stays face down. Bo misses a turn."
    )


@pytest.mark.parametrize(
    ("place", "token"),
    [("slave_coast", "robber"), ("slave_coast", "visa"), ("gold_coast", "blank")],
)
def test_no_other_token_or_place_costs_a_turn(place, token):
    assert not player(play(position(at(place)), BUY, token))["misses_turn"]


@pytest.mark.parametrize(
    ("origin", "way", "die", "hazard"),
    [
        ("sahara", LAND, 2, BEDOUINS),
        ("darfur", LAND, 6, BEDOUINS),
        ("st_helena", SEA, 1, NORTH_PIRATES),
        ("st_helena", SEA, 1, SOUTH_PIRATES),
    ],
)
def test_ending_a_move_on_a_hazard_traps(origin, way, die, hazard):
    state = after_travel(position(at(origin)), way, die, hazard)
    assert (player(state)["trapped"], state.turn) == (True, 1)


def test_passing_a_hazard_is_safe():
    walked = after_travel(position(at("sahara")), LAND, 3, "land:sahara:darfur:3")
    sailed = after_travel(position(at("sea:st_helena:atlantic_fork:2")), SEA, 5, "st_helena")
    assert not player(walked)["trapped"]
    assert not player(sailed)["trapped"]


@pytest.mark.parametrize("die", [3, 4, 5, 6])
@pytest.mark.parametrize(("hazard", "way"), [(BEDOUINS, LAND), (NORTH_PIRATES, SEA)])
def test_a_high_roll_leaves_a_player_trapped_and_ends_the_turn(hazard, way, die):
    before = position(at(hazard))
    state = play(before, way, die)
    assert (player(state), state.turn) == (player(before), 1)
    assert GAME.legal_moves(next_turn(state)) == [way]


@pytest.mark.parametrize(
    ("hazard", "way", "die", "spots"),
    [
        (BEDOUINS, LAND, 1, {"land:sahara:darfur:1", "land:sahara:darfur:3"}),
        (BEDOUINS, LAND, 2, {"sahara", "land:sahara:darfur:4"}),
        (SOUTH_PIRATES, SEA, 1, {"st_helena", "sea:st_helena:atlantic_fork:2"}),
        (SOUTH_PIRATES, SEA, 2, {"st_helena", "sea:st_helena:atlantic_fork:3"}),
    ],
)
def test_the_freeing_roll_is_also_the_move(hazard, way, die, spots):
    state = play(position(at(hazard)), way, die)
    assert reachable(state) == spots
    assert (player(state)["trapped"], player(state)["money"]) == (False, 5000)
