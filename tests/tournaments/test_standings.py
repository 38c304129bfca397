"""Points and tie-breaks."""

from fractions import Fraction
from random import Random

import pytest

from doubloon.games.toolkit import rank
from doubloon.tournaments.standings import Tally, add_result, standings


def table(results, names="ABCD", byes=""):
    """Each result is the names by seat, their ranks, and the seats that forfeited, if any."""
    tallies = {name: Tally(byes=byes.count(name)) for name in names}
    for seating, ranks, *forfeited in results:
        add_result(tallies, seating, ranks, forfeited)
    return standings(tallies, len(results[0][0]), withdrawn=())


def points(rows):
    return {row.name: row.points for row in rows}


def order(rows):
    return " ".join(f"{row.rank}{row.name}" for row in rows)


def wins(*pairs):
    return [(pair, [1, 2]) for pair in pairs]


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (("ABCD", [1, 2, 3, 4]), ["1", "2/3", "1/3", "0"]),
        (("ABCD", [1, 1, 3, 4]), ["5/6", "5/6", "1/3", "0"]),
        (("ABCD", [1, 1, 1, 1]), ["1/2"] * 4),
        (("ABCD", [2, 1, 3, 3], 2, 3), ["2/3", "1", "0", "0"]),
        (("ABCD", [1, 1, 1, 1], 0, 1, 2, 3), ["0"] * 4),
    ],
)
def test_a_match_gives_the_share_of_rivals_beaten_and_a_forfeit_nothing(result, expected):
    assert points(table([result])) == dict(zip("ABCD", map(Fraction, expected), strict=True))


def test_a_match_to_which_nobody_came_has_no_winner():
    rows = table([("AB", [1, 1], 0, 1)], "AB")
    assert [(it.matches, it.wins, it.forfeits) for it in rows] == [(1, 0, 1)] * 2


def test_buchholz_favours_who_met_the_stronger_rivals():
    rows = table(wins("AD", "BC", "CE"), "ABCDE")
    assert order(rows)[:8] == "1B 2C 3A"
    assert [it.buchholz for it in rows[:3]] == [1, 1, 0]


def test_in_a_round_robin_a_tie_goes_to_who_beat_the_stronger_rivals():
    rows = table(wins("BA", "AC", "AD", "CB", "BD", "DC"))
    assert order(rows) == "1B 2A 3C 4D"
    assert [(it.buchholz, it.sonneborn_berger) for it in rows] == [(4, 3), (4, 2), (5, 2), (5, 1)]


def test_then_come_wins_and_fewer_forfeits():
    tallies = {"A": Tally(forfeits=1), "B": Tally(), "C": Tally(wins=1, forfeits=2), "D": Tally()}
    assert order(standings(tallies, 2, ())) == "1C 2B 2D 4A"


@pytest.mark.parametrize(("seats", "expected"), [("AB", 1), ("ABC", Fraction(3, 2))])
def test_a_bye_is_worth_tying_each_match_of_a_table(seats, expected):
    results = [(seats, [1] * len(seats))]
    assert points(table(results, byes="A"))["A"] - points(table(results))["A"] == expected


def test_a_bye_is_worth_nothing_to_who_never_came():
    rows = points(table([("AB", [1, 2], 1), ("CD", [1, 2])], "ABCDE", byes="BDE"))
    assert (rows["B"], rows["D"], rows["E"]) == (0, 1, 0)


@pytest.mark.parametrize("seats", range(2, 7))
def test_a_match_without_a_forfeit_gives_half_a_point_a_seat_in_any_order(seats):
    rng, names = Random(seats), "ABCDEFGH"
    results = [(rng.sample(names, seats), rank(rng.choices(range(3), k=seats))) for _ in range(40)]
    rows = table(results, names)
    assert sum(points(rows).values()) == 20 * seats
    assert table(results[::-1], names) == rows
