import pytest

from tests.games.star_of_africa.positions import (
    BEDOUINS,
    BUY,
    END,
    GAME,
    LAND,
    TRY,
    after_travel,
    at,
    events,
    fly,
    narration,
    play,
    player,
    position,
    refusal,
    rob,
)

ROBBING = {"robbing": True}


def meeting(*others, me=None, **fields):
    """Seat 0 has just walked into Egypt, where a token lies."""
    state = position(at("cairo", **(me or {})), *others, options=ROBBING, **fields)
    return after_travel(state, LAND, 4, "egypt")


def test_the_loot_on_offer_is_what_each_player_on_the_spot_has():
    state = meeting(
        at("egypt", diamond=True), at("egypt", money=0, visa=True), at("sahara"), at("egypt")
    )
    robberies = [rob(1, "diamond"), rob(1, "money"), rob(4, "money")]
    assert GAME.legal_moves(state) == [*robberies, BUY, TRY, END]


@pytest.mark.parametrize(
    ("has", "dice", "after"),
    [
        (9000, (4, 3), [9000, 5000]),
        (9000, (2, 1), [7000, 7000]),
        (2000, (6, 1), [7000, 0]),
        (9000, (4, 4), [5000, 9000]),
        (9000, (1, 6), [5000, 9000]),
    ],
)
def test_a_higher_die_takes_1000_a_pip_up_to_what_the_victim_has(has, dice, after):
    assert GAME.scores(play(meeting(at("egypt", money=has)), rob(1, "money"), *dice)) == after


@pytest.mark.parametrize(("dice", "holder"), [((5, 4), 0), ((5, 5), 1)])
def test_a_higher_die_takes_the_diamond_and_nothing_else(dice, holder):
    state = play(meeting(at("egypt", diamond=True, visa=True)), rob(1, "diamond"), *dice)
    assert [player(state, seat)["diamond"] for seat in (0, 1)] == [holder == 0, holder == 1]
    assert player(state, 1)["visa"]
    assert GAME.scores(state) == [5000, 5000]


def test_the_robber_rolls_first():
    assert narration(events(meeting(at("egypt")), rob(1, "money"), 3, 2)) == (
        "Ann tries to rob Bo of money. Ann rolls 3. Bo rolls 2. Ann steals 3000 from Bo."
    )


def test_there_is_one_attempt_and_its_loot_can_buy_the_token():
    state = play(meeting(at("egypt"), at("egypt"), me={"money": 0}), rob(1, "money"), 2, 1)
    assert GAME.legal_moves(state) == [BUY, TRY, END]
    assert refusal(state, rob(2, "money")) == "you have tried one robbery this turn already"


def test_the_next_player_has_an_attempt_of_their_own():
    state = play(play(meeting(at("cairo"), at("egypt")), rob(2, "money"), 1, 1), END)
    assert rob(0, "money") in GAME.legal_moves(after_travel(state, LAND, 4, "egypt"))


def test_a_token_move_gives_up_the_robbery():
    assert play(meeting(at("egypt")), TRY, 1).turn == 1


def test_a_flight_may_end_in_a_robbery():
    state = play(position(at("cairo"), at("suakin"), options=ROBBING), fly("suakin"))
    assert rob(1, "money") in GAME.legal_moves(state)


def test_a_player_just_trapped_may_rob_a_fellow_captive_and_then_the_turn_ends():
    state = after_travel(position(at("sahara"), at(BEDOUINS), options=ROBBING), LAND, 2, BEDOUINS)
    assert player(state)["trapped"]
    assert GAME.legal_moves(state) == [rob(1, "money"), END]
    assert play(state, rob(1, "money"), 1, 2).turn == 1


def test_the_turn_ends_by_itself_where_there_is_nothing_to_steal():
    assert meeting(at("egypt", money=0), emptied=["egypt"]).turn == 1


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (rob(0, "money"), "you cannot rob yourself"),
        (rob(1, "money"), "seat 1 has no money"),
        (rob(1, "diamond"), "seat 1 does not hold the diamond"),
        (rob(2, "money"), "seat 2 is not on your spot, but at Sahara"),
        (rob(3, "money"), "there is no seat 3: the seats are 0 to 2"),
    ],
)
def test_an_impossible_robbery_is_refused_with_a_reason(move, reason):
    assert refusal(meeting(at("egypt", money=0), at("sahara")), move) == reason


def test_sharing_a_spot_at_the_start_of_a_turn_is_not_enough():
    state = position(at("egypt"), at("egypt"), options=ROBBING)
    assert refusal(state, rob(1, "money")) == "you can rob only on arriving"


def test_nobody_robs_without_the_option():
    state = position(at("cairo"), at("egypt"))
    for moment in (state, after_travel(state, LAND, 4, "egypt")):
        assert refusal(moment, rob(1, "money")) == "this match is played without robbing"


@pytest.mark.parametrize(
    ("diamond", "visa", "winner"), [(True, True, 0), (True, False, None), (False, True, None)]
)
def test_winning_takes_both_the_diamond_and_a_visa(diamond, visa, winner):
    me = at("egypt", diamond=diamond, visa=visa)
    state = position(me, at("sahara", diamond=not diamond), options=ROBBING)
    assert after_travel(state, LAND, 4, "cairo").winner == winner


def test_a_win_comes_before_any_robbery():
    state = position(at("egypt", diamond=True, visa=True), at("cairo"), options=ROBBING)
    assert GAME.legal_moves(after_travel(state, LAND, 4, "cairo")) == []


def test_stealing_the_diamond_at_home_with_a_visa_wins():
    state = position(at("egypt", visa=True), at("cairo", diamond=True), options=ROBBING)
    assert play(after_travel(state, LAND, 4, "cairo"), rob(1, "diamond"), 2, 1).winner == 0


def test_the_diamonds_holder_keeps_a_visa():
    state = position(at("egypt", diamond=True), options=ROBBING)
    assert player(play(state, BUY, "visa"))["visa"]


@pytest.mark.parametrize(
    ("options", "found", "had", "banked", "issued"),
    [
        pytest.param(ROBBING, True, False, 5, True, id="the visas have run out"),
        pytest.param(ROBBING, True, False, 4, False, id="one is face down"),
        pytest.param(ROBBING, False, False, 5, False, id="the diamond is face down"),
        pytest.param(ROBBING, True, True, 4, False, id="holding one"),
        pytest.param({}, True, False, 5, False, id="without robbing"),
    ],
)
def test_cape_town_hands_out_a_visa_from_the_bank(options, found, had, banked, issued):
    players = at("tamatave", visa=had), at("sahara", diamond=found)
    state = play(position(*players, options=options, bank={"visa": banked}), fly("cape_town"))
    assert player(state)["visa"] == (had or issued)
    assert GAME.view(state)["bank"]["visa"] == banked - issued


def test_a_player_already_in_cape_town_gets_no_visa_by_staying():
    state = position(at("cape_town", diamond=True), options=ROBBING, bank={"visa": 5})
    assert not player(play(state, TRY, 1))["visa"]
