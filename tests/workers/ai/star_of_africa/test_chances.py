import pytest

from doubloon_workers.ai.star_of_africa import chances
from tests.games.star_of_africa.positions import END, GAME, LAND, after_travel, at, play, position


def mine(*players, **fields):
    return chances(position(*players, **fields))[0]


@pytest.mark.parametrize("seats", [2, 5])
def test_all_start_level(seats):
    state = GAME.setup(seats, GAME.schemas.options.load({}))
    assert chances(state) == pytest.approx([1 / seats] * seats)


def test_money_helps_in_the_search():
    assert mine(at("darfur", money=9000)) > mine(at("darfur", money=0))


def test_the_last_token_favours_whoever_is_next_to_it():
    last = {"face_down": ["egypt"], "bank": {"visa": 5}}
    assert mine(at("cairo"), at("cape_town", money=0), **last) > 0.9


def test_the_diamond_is_worth_more_the_nearer_it_is_to_home():
    near, far = (mine(at(spot, money=0, diamond=True)) for spot in ("egypt", "cape_town"))
    assert near > 0.95
    assert 0.5 < far < near - 0.1


def test_a_visa_a_flight_from_home_all_but_beats_a_far_diamond():
    assert mine(at("tripoli", visa=True), at("congo", diamond=True)) > 0.98


def test_a_high_roll_helps_in_a_close_race():
    state = position(at("darfur", money=0, diamond=True), at("tunis", money=0, visa=True))
    low, high = (chances(play(state, LAND, die))[0] for die in (1, 6))
    assert low < chances(state)[0] < high


def test_the_end_of_a_turn_changes_little():
    state = after_travel(
        position(at("darfur", diamond=True), at("tunis", visa=True)), LAND, 4, "suakin"
    )
    assert chances(play(state, END)) == pytest.approx(chances(state), abs=0.001)


def test_with_robbing_the_diamond_is_worth_less_without_a_visa():
    robbing = {"options": {"robbing": True}}
    both = mine(at("egypt", diamond=True, visa=True), **robbing)
    assert 0.5 < mine(at("egypt", diamond=True), **robbing) < both
