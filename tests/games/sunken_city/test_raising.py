"""Where houses and streets may rise, and when they must."""

import pytest

from tests.games.sunken_city.positions import (
    END,
    FULL,
    GAME,
    ROAD,
    WAKE,
    WASTE,
    after,
    card,
    house,
    legal,
    narration,
    place,
    position,
    refusal,
    street,
    view_of,
)

# The columns of the dark cells, by row.
DARK = [
    [4],
    [3, 4, 5],
    [2, 3, 4, 5, 6],
    [1, 2, 6, 7],
    [0, 1, 2, 6, 7, 8],
    [1, 2, 6, 7],
    [2, 3, 4, 5, 6],
    [3, 4, 5],
    [4],
]
# Without house 3. Every street that fits would cover its cell, (4, 0).
ONE_GAP = FULL.replace("3", ".")
# Without house 10. No street may take the centre, so there only a house fits.
OPEN_CENTRE = FULL.replace("X", ".")


def places(state):
    return {(move["x"], move["y"]) for move in GAME.legal_moves(state)}


def test_a_house_leaves_the_supply_only_when_it_is_placed():
    chosen = after(position(raises=2), house(7))
    assert view_of(chosen, "phase", "placing_house", "raises") == ("place", 7, 2)
    assert 7 in view_of(chosen, "supply_houses")
    placed = after(chosen, place(2, 3))
    assert view_of(placed, "phase", "placing_house", "raises") == ("act", None, 1)
    assert view_of(placed, "houses") == [{"number": 7, "x": 2, "y": 3}]
    assert 7 not in view_of(placed, "supply_houses")


def test_a_street_leaves_its_pile_only_when_it_is_placed():
    chosen = after(position(raises=2), street("south"))
    assert view_of(chosen, "placing_street", "piles") == ("south", [20, 1, 1, 1, 1, 0])
    assert narration(chosen, place(6, 1)) == "Ann raises a street on (6, 1) and (6, 2)."
    placed = after(chosen, place(6, 1))
    assert view_of(placed, "placing_street", "raises", "piles") == (None, 1, [19, 1, 1, 1, 1, 0])
    assert view_of(placed, "streets") == [{"x": 6, "y": 1, "dir": "south"}]


@pytest.mark.parametrize(
    ("choice", "name"), [(house(4), "house 4"), (street("east"), "the street")]
)
def test_a_chosen_piece_must_be_placed_at_once(choice, name):
    state = after(position(raises=2), choice)
    assert {move["type"] for move in GAME.legal_moves(state)} == {"place"}
    assert refusal(state, WAKE) == refusal(state, card(1)) == f"you must place {name} first"


def test_a_piece_must_be_chosen_before_it_is_placed():
    assert refusal(position(raises=1), place(2, 2)) == (
        "you must choose a house or a street before you place it"
    )


@pytest.mark.parametrize("move", [house(1), street("east"), WASTE], ids=lambda move: move["type"])
def test_no_more_is_raised_than_the_card_says(move):
    state = after(GAME.setup(2, {}), card(2), street("east"), place(0, 0))
    assert refusal(state, move) == "card 2 leaves you nothing more to raise"


def test_raising_is_compulsory():
    state = after(GAME.setup(2, {}), card(3))
    assert refusal(state, END) == "you must still raise 2 pieces"
    assert refusal(after(state, house(1), place(2, 2)), END) == "you must still raise 1 piece"


def test_any_house_in_the_supply_may_be_chosen():
    state = position(ROAD, raises=1)
    assert legal(state, "house") == [house(number) for number in (1, 2, 3, 4, 5, 6, 8, 9)]
    assert refusal(state, house(7)) == "house 7 is on the lake already"
    assert refusal(state, house(12)) == "there is no house 12: they are numbered 1 to 10"


def test_a_turn_raises_at_most_one_house():
    state = after(position(raises=3), house(1), place(2, 2))
    assert refusal(state, house(2)) == "you have raised a house this turn, and may raise only one"


@pytest.mark.parametrize("number", [1, 10])
def test_a_house_of_any_number_rises_on_a_dark_cell_or_the_centre(number):
    state = after(position(raises=1, ghost=(0, 0)), house(number))
    assert places(state) == {(x, y) for y, row in enumerate(DARK) for x in row} | {(4, 4)}


@pytest.mark.parametrize(
    ("x", "y", "reason"),
    [
        (1, 1, "(1, 1) is a light cell: a house needs a dark cell or the centre"),
        (2, 3, "(2, 3) is next to house 7, and houses may not be neighbours"),
        (3, 1, "(3, 1) is next to house 7, and houses may not be neighbours"),
        (2, 4, "(2, 4) is covered already, and a piece rises only on water"),
        (6, 6, "the ghost is on (6, 6), and nothing rises under him"),
        (9, 4, "(9, 4) is off the lake, where x and y run from 0 to 8"),
        (4, -1, "(4, -1) is off the lake, where x and y run from 0 to 8"),
    ],
)
def test_a_house_is_refused_a_cell_with_a_reason(x, y, reason):
    state = after(position(ROAD, raises=1, ghost=(6, 6)), house(1))
    assert refusal(state, place(x, y)) == reason


def test_houses_may_stand_two_cells_apart():
    assert (4, 2) in places(after(position(ROAD, raises=1), house(1)))


def test_a_house_cannot_be_chosen_when_no_cell_can_take_it():
    state = position(OPEN_CENTRE, seats=4, raises=1, ghost=(4, 4))
    assert refusal(state, house(10)) == "no cell can take a house now"


@pytest.mark.parametrize("direction", ["east", "south"])
def test_a_street_has_70_places_on_an_empty_lake(direction):
    # 8 in each of 9 lines, less the 2 that cover the centre.
    assert len(places(after(position(raises=1), street(direction)))) == 70


@pytest.mark.parametrize(
    ("direction", "x", "y", "reason"),
    [
        ("east", 8, 3, "a street lying east from (8, 3) would leave the lake"),
        ("south", 3, 8, "a street lying south from (3, 8) would leave the lake"),
        ("east", 3, 4, "a street may not cover the centre, (4, 4)"),
        ("south", 4, 4, "a street may not cover the centre, (4, 4)"),
        ("east", 1, 0, "(2, 0) is covered already, and a piece rises only on water"),
        ("south", 3, 0, "(3, 0) is covered already, and a piece rises only on water"),
        ("east", 5, 6, "the ghost is on (6, 6), and nothing rises under him"),
        ("south", 6, 6, "the ghost is on (6, 6), and nothing rises under him"),
    ],
)
def test_a_street_is_refused_a_cell_with_a_reason(direction, x, y, reason):
    state = after(position(". . < >", raises=1, ghost=(6, 6)), street(direction))
    assert refusal(state, place(x, y)) == reason


@pytest.mark.parametrize(
    ("seats", "first", "second", "village", "corner"),
    [
        (2, (1, 0), (0, 1), "NW", (0, 0)),
        (2, (6, 8), (7, 7), "SE", (8, 8)),
        (3, (6, 0), (7, 1), "NE", (8, 0)),
        (4, (1, 8), (0, 7), "SW", (0, 8)),
    ],
)
def test_no_street_walls_in_a_seated_village(seats, first, second, village, corner):
    state = after(position(seats=seats, raises=2), street("east"), place(*first), street("east"))
    assert refusal(state, place(*second)) == (
        f"that street would wall in the {village} village, "
        f"leaving no room for a street on its corner, {corner}"
    )


def test_an_empty_village_may_be_walled_in():
    state = after(position(seats=3, raises=2), street("east"), place(1, 8), street("east"))
    assert (0, 7) in places(state)


def test_both_neighbours_of_a_corner_may_be_covered_if_it_is_too():
    assert (0, 0) in places(after(position(". < >", raises=1), street("south")))
    assert (0, 1) in places(after(position("< >", raises=1), street("east")))


def test_a_street_may_be_chosen_only_the_way_it_fits():
    state = position(FULL.replace("9", "."), seats=4, raises=1, ghost=(3, 8))
    assert legal(state, "street") == [street("south")]
    assert refusal(state, street("east")) == "no street fits lying east: lay it south"
    assert refusal(state, WASTE) == "a street still fits lying south, so none may be wasted"


def test_a_street_that_fits_nowhere_must_be_wasted():
    state = position(FULL, seats=4, raises=2)
    assert GAME.legal_moves(state) == [WASTE, WAKE]
    assert refusal(state, street("south")) == "no street fits lying south: you may waste one"
    assert refusal(state, END) == "you must still waste 2 streets, as nothing fits"
    assert END in GAME.legal_moves(after(state, WASTE, WASTE))


def test_a_street_may_be_wasted_though_a_house_would_fit():
    state = position(OPEN_CENTRE, seats=4, raises=2, ghost=(0, 0))
    assert GAME.legal_moves(state) == [house(10), WASTE, WAKE]
    assert refusal(state, END) == "you must still raise or waste 2 pieces"


def test_a_place_under_the_ghost_does_not_count_as_fitting():
    assert not legal(position(ONE_GAP, seats=4, raises=1), "waste")
    assert legal(position(ONE_GAP, seats=4, raises=1, ghost=(4, 0)), "waste")


def test_a_place_that_walls_in_a_village_does_not_count_as_fitting():
    # The ghost keeps streets off the NE corner, so the one gap is (6, 0) and (7, 0).
    lake = """
        ^ < > . 3 ^ . . .
        v ^ < > . v < > ^
        . v . < > . 1 . v
    """ + "\n".join(FULL.strip().splitlines()[3:])
    state = position(lake, seats=4, raises=1, ghost=(8, 0))
    assert refusal(state, street("east")) == "no street fits lying east: you may waste one"
    assert legal(state, "waste")
