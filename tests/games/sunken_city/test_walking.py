"""Steps, treasures, villages and tokens."""

import pytest

from tests.games.sunken_city.positions import (
    END,
    GAME,
    HOME,
    ROAD,
    TOKEN,
    adventurer,
    after,
    house,
    legal,
    narration,
    place,
    position,
    refusal,
    step,
    street,
    view_of,
)


def on_road(at, steps=7, **mover):
    return position(ROAD, steps=steps, adventurers={0: {"at": at, **mover}})


@pytest.mark.parametrize(
    ("seat", "x", "y"), [(0, 0, 0), (1, 7, 0), (2, 7, 8), (3, 0, 8)], ids=["NW", "NE", "SE", "SW"]
)
def test_each_village_opens_onto_the_piece_on_its_corner(seat, x, y):
    state = position(seats=4, turn=seat, raises=1, steps=2)
    assert not legal(state, "step")
    state = after(state, street("east"), place(x, y), step(x, y))
    assert adventurer(state, seat, "position") == {"x": x, "y": y}
    state = after(state, HOME)
    assert (adventurer(state, seat, "position"), view_of(state, "steps")) == (None, 0)


def test_a_piece_beside_the_corner_is_no_way_out_of_the_village():
    assert refusal(position(". < >", steps=1), step(1, 0)) == (
        "you can leave your village only by the piece on its corner, (0, 0)"
    )


def test_a_whole_street_is_one_step():
    state = after(on_road(None), step(0, 0), step(2, 0), step(2, 2))
    assert view_of(state, "steps") == 4


def test_a_street_may_touch_six_pieces():
    lake = """
        . . . . . . .
        . . < > < > .
        . < > < > < >
        . . < > < > .
    """
    state = position(lake, steps=1, adventurers={0: {"at": (3, 2)}})
    cells = [(1, 2), (2, 1), (2, 3), (4, 1), (4, 3), (5, 2)]
    assert legal(state, "step") == [step(*cell) for cell in cells]


@pytest.mark.parametrize(
    ("x", "y", "reason"),
    [
        (1, 1, "(1, 1) is water, and you walk only on streets and houses"),
        (3, 2, "the piece at (3, 2) does not touch yours at (2, 0)"),
        (2, 1, "you are on the piece at (2, 1) already"),
        (1, 0, "a street is named by its north or west cell: step to (0, 0)"),
        (2, -1, "(2, -1) is off the lake, where x and y run from 0 to 8"),
    ],
)
def test_a_step_is_refused_with_a_reason(x, y, reason):
    assert refusal(on_road((2, 0)), step(x, y)) == reason


@pytest.mark.parametrize("move", [step(2, 0), HOME], ids=["step", "home"])
def test_walking_needs_a_step(move):
    assert refusal(on_road((0, 0), steps=0), move) == "you have no steps left"
    assert refusal(on_road((0, 0), steps=0, tokens=1), move) == (
        "you have no steps left: a token would buy 3 more"
    )


def test_neither_adventurers_nor_the_ghost_block_the_way():
    state = position(ROAD, steps=3, ghost=(2, 1), adventurers={1: {"at": (0, 0)}})
    state = after(state, step(0, 0), step(2, 0), step(2, 2))
    assert adventurer(state, 0, "position") == {"x": 2, "y": 2}


def test_entering_a_house_finds_your_treasure_of_its_number():
    state = after(on_road((2, 0)), step(2, 2))
    assert adventurer(state, 0, "carried", "hidden") == ([7], [1, 2, 3, 4, 5, 6, 8, 9, 10, 12])
    assert GAME.scores(state) == [0, 0]


def test_a_house_holds_a_treasure_for_every_player():
    both = {0: {"at": (2, 2), "carried": [7]}, 1: {"at": (2, 0)}}
    state = after(position(ROAD, turn=1, steps=1, adventurers=both), step(2, 2))
    assert adventurer(state, 0, "carried") == adventurer(state, 1, "carried") == [7]


@pytest.mark.parametrize("found", ["carried", "saved"])
def test_a_treasure_is_not_found_twice(found):
    assert (
        narration(on_road((2, 0), **{found: [7]}), step(2, 2)) == "Ann steps to house 7 at (2, 2)."
    )


def test_the_house_on_the_centre_holds_the_chest_too():
    state = on_road((2, 4))
    assert adventurer(after(state, step(4, 4)), 0, "carried") == [10, 12]
    assert narration(state, step(4, 4)) == (
        "Ann steps to house 10 at (4, 4). Ann finds treasure 10. Ann finds the chest."
    )


def test_the_chest_is_in_any_house_on_the_centre_even_a_looted_one():
    mover = {0: {"at": (2, 4), "saved": [3]}}
    state = position(ROAD.replace("X", "."), raises=1, steps=1, ghost=(8, 0), adventurers=mover)
    assert adventurer(after(state, house(3), place(4, 4), step(4, 4)), 0, "carried") == [12]


def test_house_10_holds_no_chest_away_from_the_centre():
    lake = ROAD.replace("X", ".").replace("7", "X")
    state = position(lake, steps=1, adventurers={0: {"at": (2, 0)}})
    assert adventurer(after(state, step(2, 2)), 0, "carried") == [10]


def test_coming_home_saves_all_that_is_carried():
    state = on_road((0, 0), carried=[7, 12], saved=[9])
    assert narration(state, HOME) == "Ann comes home. Ann saves treasure 7 and the chest."
    state = after(state, HOME)
    assert adventurer(state, 0, "carried", "saved") == ([], [7, 9, 12])
    assert GAME.scores(state) == [3, 0]


def test_steps_left_may_be_used_to_walk_out_again():
    state = after(on_road((0, 0), steps=2, carried=[7]), HOME, step(0, 0))
    assert adventurer(state, 0, "position", "saved") == ({"x": 0, "y": 0}, [7])


def test_home_is_one_step_from_the_corner_piece_alone():
    assert refusal(on_road(None), HOME) == "you are in your village already"
    assert refusal(on_road((2, 0)), HOME) == (
        "you can go home only from the piece on your corner, (0, 0)"
    )


def test_nobody_enters_the_village_of_another():
    state = position(ROAD, turn=1, steps=1, adventurers={1: {"at": (0, 0)}})
    assert refusal(state, HOME) == "you can go home only from the piece on your corner, (8, 8)"


def test_each_token_returns_to_the_supply_for_three_steps():
    state = on_road(None, steps=1, tokens=2)
    assert view_of(after(state, TOKEN), "steps", "supply_tokens") == (4, 7)
    state = after(state, TOKEN, TOKEN)
    assert view_of(state, "steps", "supply_tokens") == (7, 8)
    assert refusal(state, TOKEN) == "you hold no ghost token"


def test_tokens_and_what_is_carried_are_kept_between_turns():
    state = after(on_road((2, 2), carried=[7], tokens=1), END)
    assert adventurer(state, 0, "carried", "tokens") == ([7], 1)
