"""Swiss pairing, against a search of every possible round."""

from itertools import combinations
from random import Random

import pytest

from doubloon.tournaments import swiss
from doubloon.tournaments.standings import Tally, add_result


def field(size, met=(), byes=()):
    tallies = {chr(ord("A") + number): Tally() for number in range(size)}
    for table in met:
        add_result(tallies, table, [1] * len(table), [])
    for name in byes:
        tallies[name].byes += 1
    return tallies


def paired(tallies, seats=2):
    tables, byes = swiss.pair([*tallies], tallies, seats)
    return " ".join(map("".join, tables)), "".join(byes)


@pytest.mark.parametrize(
    ("tallies", "expected"),
    [
        (field(4), ("AB CD", "")),
        (field(4, ["AB"]), ("AC BD", "")),
        # Pairing A with B would leave a repeat.
        (field(4, ["CD"]), ("AC BD", "")),
        (field(4, ["AB", "AC", "AD", "CD"]), ("AC BD", "")),
        (field(5), ("AB CD", "E")),
        (field(5, byes="E"), ("AB CE", "D")),
        (field(3, ["AB", "AC"]), ("BC", "A")),
        (field(3, ["AB", "AC", "AB"], byes="A"), ("AC", "B")),
    ],
)
def test_pairs(tallies, expected):
    assert paired(tallies) == expected


@pytest.mark.parametrize(
    ("tallies", "expected"),
    [
        (field(8), ("ABC DEF", "HG")),
        (field(7, byes="G"), ("ABC DEG", "F")),
        (field(9, ["ABC", "DEF", "GHI"]), ("ADG BEH CFI", "")),
        (field(6, ["EF"]), ("ABE CDF", "")),
        # No round is free of repeats.
        (field(6, ["ABC", "DEF"]), ("ADB CEF", "")),
    ],
)
def test_tables_of_three(tallies, expected):
    assert paired(tallies, 3) == expected


def every_round(players, seats):
    """In the order of the standings."""
    if not players:
        yield []
        return
    for others in combinations(players[1:], seats - 1):
        rest = [it for it in players[1:] if it not in others]
        for tables in every_round(rest, seats):
            yield [(players[0], *others), *tables]


def repeats(tallies, tables):
    return sum(tallies[a].met[b] for table in tables for a, b in combinations(table, 2))


def random_rounds(rng, size, seats, rounds):
    """Yields the standings' order, the tallies and the pairing of each round of a Swiss."""
    tallies = {f"P{number}": Tally() for number in range(size)}
    for _ in range(rounds):
        ranked = sorted(tallies, key=lambda it: -tallies[it].score(seats))
        tables, byes = swiss.pair(ranked, tallies, seats)
        assert sorted([*byes, *(it for table in tables for it in table)]) == sorted(ranked)
        assert ({*map(len, tables)}, len(byes)) == ({seats}, size % seats)
        yield ranked, tallies, tables, byes
        for table in tables:
            add_result(tallies, table, rng.sample(range(1, seats + 1), seats), [])
        for name in byes:
            tallies[name].byes += 1
        counts = [it.byes for it in tallies.values()]
        assert max(counts) - min(counts) <= 1


@pytest.mark.parametrize("size", range(2, 13))
def test_a_round_of_pairs_is_the_first_of_those_with_the_fewest_repeats(size):
    rounds = 4 if size > 10 else size + 2
    for ranked, tallies, tables, byes in random_rounds(Random(size), size, 2, rounds):
        fewest = min(it.byes for it in tallies.values())
        options = [
            ([it for it in option if None not in it], [a for a, b in option if b is None])
            for option in every_round([*ranked, *[None] * (size % 2)], 2)
        ]
        fair = [it for it in options if all(tallies[name].byes == fewest for name in it[1])]
        assert (tables, byes) == min(fair, key=lambda it: repeats(tallies, it[0]))


@pytest.mark.parametrize(("size", "seats"), [(6, 3), (9, 3), (11, 3), (12, 4), (7, 6)])
def test_larger_tables_have_no_repeat_while_some_round_has_none(size, seats):
    for ranked, tallies, tables, byes in random_rounds(Random(size), size, seats, 4):
        options = every_round([it for it in ranked if it not in byes], seats)
        assert tables == next((it for it in options if not repeats(tallies, it)), tables)


@pytest.mark.parametrize(("size", "seats", "rounds"), [(201, 2, 12), (200, 3, 6), (64, 4, 4)])
def test_a_large_field_has_no_repeat(size, seats, rounds):
    for _, tallies, tables, _ in random_rounds(Random(1), size, seats, rounds):
        assert repeats(tallies, tables) == 0


def test_a_search_that_gives_up_still_seats_everybody(monkeypatch):
    monkeypatch.setattr(swiss, "MAX_SEARCH_STEPS", 1)
    assert paired(field(6, ["EF"]), 3) == ("ABC DEF", "")
