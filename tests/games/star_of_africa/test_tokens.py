import pytest

from tests.games.star_of_africa.positions import (
    BUY,
    END,
    GAME,
    LAND,
    TRY,
    after_travel,
    at,
    events,
    narration,
    next_turn,
    play,
    player,
    position,
    refusal,
)
from tests.games.support import FixedChance


def turned(state, draw):
    chance = FixedChance(draw)
    emitted = GAME.decide(state, 0, BUY, chance)
    return next(e["token"] for e in emitted if e["type"] == "token_turned"), *chance.asked


def test_a_token_is_one_draw_over_all_thirty_in_the_listed_order():
    gems = ["ruby"] * 2 + ["emerald"] * 3 + ["topaz"] * 4
    order = ["diamond", *gems, *["robber"] * 3, *["visa"] * 5, *["blank"] * 12]
    state = position(at("egypt"))
    assert [turned(state, draw) for draw in range(30)] == [(token, 30) for token in order]


def test_turned_tokens_are_left_out_of_the_draw():
    state = position(at("egypt"), at("sahara", diamond=True), bank={"ruby": 2})
    assert turned(state, 0) == ("emerald", 27)


def test_buying_costs_1000_takes_the_token_off_the_board_and_ends_the_turn():
    state = play(position(at("egypt", money=1000)), BUY, "blank")
    view = GAME.view(state)
    assert (player(state)["money"], view["turn"]) == (0, 1)
    assert (view["unturned"]["blank"], view["bank"]["blank"]) == (11, 1)
    assert refusal(next_turn(state), TRY) == "no token lies at Egypt"


@pytest.mark.parametrize("die", [4, 5, 6])
def test_a_high_roll_turns_the_token_for_free(die):
    state = play(position(at("egypt")), TRY, die, "blank")
    assert (player(state)["money"], state.turn) == (5000, 1)
    assert "egypt" not in state.face_down


@pytest.mark.parametrize("die", [1, 2, 3])
def test_a_failed_try_draws_no_token_and_buying_must_wait_for_the_next_turn(die):
    state = play(after_travel(position(at("cairo")), LAND, 4, "egypt"), TRY, die)
    assert state.turn == 1
    assert BUY in GAME.legal_moves(next_turn(state))


def test_an_arriving_player_may_buy_try_or_leave_the_token():
    state = after_travel(position(at("cairo")), LAND, 4, "egypt")
    assert GAME.legal_moves(state) == [BUY, TRY, END]
    left = play(state, END)
    assert (left.turn, "egypt" in left.face_down) == (1, True)
    assert play(state, BUY, "blank").turn == 1


def test_arriving_on_an_emptied_place_ends_the_turn():
    assert after_travel(position(at("cairo"), emptied=["egypt"]), LAND, 4, "egypt").turn == 1


def test_a_broke_player_may_only_try():
    state = position(at("egypt", money=0))
    assert GAME.legal_moves(state) == [LAND, TRY]
    assert refusal(state, BUY) == "a token costs 1000 and you have 0"


def test_a_home_has_no_token():
    assert refusal(position(at("cairo")), BUY) == "no token lies at Cairo"


@pytest.mark.parametrize(("gem", "money"), [("topaz", 7000), ("emerald", 8000), ("ruby", 9000)])
def test_a_gem_is_sold_at_once(gem, money):
    state = play(position(at("egypt")), BUY, gem)
    assert player(state)["money"] == money
    assert GAME.view(state)["bank"][gem] == 1


@pytest.mark.parametrize("kept", ["diamond", "visa"])
def test_a_robber_takes_all_the_money_and_nothing_else(kept):
    state = position(at("egypt", money=9000, **{kept: True}), at("sahara", diamond=kept == "visa"))
    me = player(play(state, BUY, "robber"))
    assert (me["money"], me[kept]) == (0, True)


def test_the_diamond_is_kept():
    state = position(at("egypt"))
    assert narration(events(state, BUY, "diamond")) == (
        "Ann pays 1000 for the token. Ann finds the Star of Africa at Egypt!"
    )
    state = play(state, BUY, "diamond")
    assert player(state)["diamond"]
    assert GAME.view(state)["diamond_found"]


@pytest.mark.parametrize(
    ("me", "rival", "holds", "banked"),
    [
        pytest.param({}, {}, False, 1, id="before the diamond"),
        pytest.param({}, {"diamond": True}, True, 0, id="after the diamond"),
        pytest.param({"diamond": True}, {}, False, 1, id="holding the diamond"),
        pytest.param({"visa": True}, {"diamond": True}, True, 1, id="holding a visa"),
    ],
)
def test_a_visa_is_kept_only_after_the_diamond_and_with_empty_hands(me, rival, holds, banked):
    state = play(position(at("egypt", **me), at("sahara", **rival)), BUY, "visa")
    assert (player(state)["visa"], GAME.view(state)["bank"]["visa"]) == (holds, banked)
