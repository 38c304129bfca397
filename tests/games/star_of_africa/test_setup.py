from functools import reduce

import pytest

from tests.games.star_of_africa.positions import (
    GAME,
    LAND,
    TOKENS,
    after_travel,
    at,
    play,
    position,
    refusal,
    start,
)
from tests.games.support import FixedChance


def fresh(seats):
    return GAME.setup(seats, GAME.schemas.options.load({}))


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_everyone_starts_with_5000_and_thirty_tokens_are_face_down(seats):
    view = GAME.view(fresh(seats))
    assert [(p["spot"], p["money"]) for p in view["players"]] == [(None, 5000)] * seats
    assert len(view["face_down"]) == 30
    assert view["unturned"] == TOKENS


def test_homes_are_chosen_in_seat_order_and_may_be_shared():
    state = fresh(4)
    for seat, home in enumerate(["tangier", "cairo", "tangier"]):
        assert GAME.turn(state) == seat
        assert GAME.legal_moves(state) == [start("cairo"), start("tangier")]
        state = play(state, start(home))
    assert [p["spot"] for p in GAME.view(state)["players"]] == ["tangier", "cairo", "tangier", None]


@pytest.mark.parametrize(("seats", "first"), [(2, 1), (3, 0), (4, 2), (5, 4)])
def test_the_last_choice_draws_the_first_player_over_the_seats(seats, first):
    state = reduce(play, [start("cairo")] * (seats - 1), fresh(seats))
    chance = FixedChance(first)
    assert GAME.decide(state, seats - 1, start("tangier"), chance) == [
        {"type": "home_chosen", "seat": seats - 1, "place": "tangier"},
        {"type": "first_player_drawn", "seat": first},
        {"type": "round_started", "round": 1},
        {"type": "turn_started", "seat": first},
    ]
    assert chance.asked == [seats]


def test_turns_go_round_in_seat_order_and_a_round_opens_with_the_first_player():
    state = position(*[at("cairo")] * 3, first_player=1, turn=1)
    seen = []
    for _ in range(3):
        state = after_travel(state, LAND, 1, "land:cairo:egypt:1")
        seen.append((state.turn, state.round))
    assert seen == [(2, 1), (0, 1), (1, 2)]


def test_a_home_is_chosen_first_and_once():
    assert refusal(fresh(2), start("tunis")) == "you can start only in 'cairo' or 'tangier'"
    assert refusal(fresh(2), LAND) == "you must first choose a home to start in"
    assert refusal(position(at("cairo")), start("cairo")) == "you have chosen your home already"


def test_the_options_have_their_defaults():
    defaults = {"work_passage": True, "free_sailing": True, "robbing": False, "max_rounds": 300}
    assert GAME.schemas.options.load({}) == defaults


def test_working_and_free_sailing_cannot_both_be_off():
    why = ["At least one of work_passage and free_sailing must be on."]
    errors = GAME.schemas.options.validate({"work_passage": False, "free_sailing": False})
    assert errors == {"work_passage": why, "free_sailing": why}
    assert not GAME.schemas.options.validate({"work_passage": False})
    assert not GAME.schemas.options.validate({"free_sailing": False})


@pytest.mark.parametrize(("rounds", "ok"), [(19, False), (20, True), (1000, True), (1001, False)])
def test_the_round_limit_is_from_20_to_1000(rounds, ok):
    assert (not GAME.schemas.options.validate({"max_rounds": rounds})) == ok


@pytest.mark.parametrize(
    "options", [{"robbing": 1}, {"free_sailing": None}, {"max_rounds": "50"}, {"horses": True}]
)
def test_a_malformed_option_is_named(options):
    assert GAME.schemas.options.validate(options).keys() == options.keys()
