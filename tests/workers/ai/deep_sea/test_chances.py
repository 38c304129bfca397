import pytest

from doubloon_workers.ai.deep_sea import chances
from tests.games.deep_sea.positions import GAME, TAKE, diver, position
from tests.games.support import play
from tests.workers.ai.deep_sea.divers import with_points


def rising(*place):
    return diver(*place, direction="up")


def first_seat(*divers, **fields):
    return chances(position(*divers, **fields))[0]


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_the_chances_start_about_even(seats):
    assert chances(position(*[diver()] * seats)) == pytest.approx([1 / seats] * seats, abs=0.07)


def test_a_lead_counts_for_more_in_the_last_dive():
    second, third = (first_seat(with_points(9), diver(), dive=dive) for dive in (2, 3))
    assert 0.55 < second < third < 0.97


def test_treasure_counts_for_more_nearer_home():
    near, far, lost = (first_seat(rising(at, 4), rising(6, 2), air=9) for at in (5, 21, 30))
    assert near > far > lost


def test_more_air_helps_the_diver_who_is_further_down():
    little, much = (first_seat(rising(20, 4), rising(3, 2), air=air) for air in (6, 20))
    assert much > little + 0.2


def test_a_diver_who_cannot_get_home_has_lost_to_one_aboard():
    aboard = with_points(9, aboard=True, direction="up")
    assert first_seat(rising(25, 4, 4), aboard, dive=3, air=3) < 0.01


def test_a_diver_sure_to_board_with_enough_has_won():
    aboard = with_points(9, aboard=True, direction="up")
    assert first_seat(rising(1, (4, 4)), aboard, dive=3, air=9) > 0.97


def test_an_obvious_search_changes_nothing():
    state = position(diver(18), rising(9, 2), air=20, phase="search")
    assert chances(state) == pytest.approx(chances(play(GAME, state, TAKE)), abs=0.01)


def test_the_chances_carry_over_from_one_dive_to_the_next():
    ending = first_seat(rising(20, 3), with_points(9, aboard=True, direction="up"), dive=2, air=0)
    assert ending == pytest.approx(first_seat(diver(), with_points(9), dive=3), abs=0.06)


@pytest.mark.parametrize("load", range(7))
@pytest.mark.parametrize("direction", ["down", "up"])
def test_there_are_chances_for_any_load_that_a_diver_can_carry(load, direction):
    assert 0 < first_seat(diver(12, *[1] * load, direction=direction), diver()) < 1
