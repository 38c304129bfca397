"""The set-up, the cards and the order of play."""

import pytest

from tests.games.sunken_city.positions import (
    END,
    GAME,
    HOME,
    ROAD,
    TOKEN,
    TREASURES,
    WAKE,
    WASTE,
    adventurer,
    after,
    card,
    ghost,
    house,
    narration,
    place,
    position,
    refusal,
    step,
    street,
    view_of,
)


@pytest.mark.parametrize(
    ("seats", "villages", "streets", "die"),
    [
        (2, ["NW", "SE"], 20, "beige"),
        (3, ["NW", "NE", "SE"], 23, "black"),
        (4, ["NW", "NE", "SE", "SW"], 26, "purple"),
    ],
)
def test_villages_streets_and_die_depend_on_the_number_of_seats(seats, villages, streets, die):
    state = GAME.setup(seats, {})
    assert [adventurer(state, seat, "village") for seat in range(seats)] == villages
    assert view_of(state, "piles", "die") == ([streets, 1, 1, 1, 1, 0], die)


def test_the_ghost_starts_on_house_10_in_the_centre_of_an_empty_lake():
    state = GAME.setup(3, {})
    assert view_of(state, "houses", "streets") == ([{"number": 10, "x": 4, "y": 4}], [])
    assert view_of(state, "ghost") == {"x": 4, "y": 4}
    assert view_of(state, "supply_houses", "supply_tokens") == ([1, 2, 3, 4, 5, 6, 7, 8, 9], 8)


def test_adventurers_start_at_home_with_every_treasure_hidden():
    state = GAME.setup(4, {})
    for seat in range(4):
        assert adventurer(state, seat, "position", "hidden", "tokens") == (None, TREASURES, 0)


def test_seat_0_starts_by_playing_any_card():
    state = GAME.setup(2, {})
    assert view_of(state, "round", "turn", "phase") == (1, 0, "card")
    assert GAME.legal_moves(state) == [card(number) for number in (1, 2, 3, 4, 5, 6)]


@pytest.mark.parametrize(
    ("number", "raises", "steps"),
    [(1, 0, 7), (2, 1, 6), (3, 2, 5), (4, 2, 4), (5, 3, 3), (6, 4, 1)],
)
def test_a_card_gives_its_raises_and_steps(number, raises, steps):
    state = after(GAME.setup(2, {}), card(number))
    assert view_of(state, "phase", "card", "raises", "steps") == ("act", number, raises, steps)
    assert adventurer(state, 0, "played") == [number]


@pytest.mark.parametrize(
    "move",
    [
        house(1),
        street("east"),
        place(0, 0),
        WASTE,
        step(0, 0),
        HOME,
        TOKEN,
        WAKE,
        ghost("east"),
        END,
    ],
    ids=lambda move: move["type"],
)
def test_nothing_comes_before_the_card(move):
    assert refusal(GAME.setup(2, {}), move) == "you must play a card first"


def test_a_turn_has_one_card():
    state = after(GAME.setup(2, {}), card(1))
    assert refusal(state, card(2)) == "you have played card 1 this turn already"


@pytest.mark.parametrize("number", [0, 3, 7])
def test_a_card_must_be_in_hand(number):
    state = position(card=None, adventurers={0: {"hand": [1, 4, 6]}})
    assert refusal(state, card(number)) == f"card {number} is not in your hand: you hold 1, 4 and 6"


def test_all_six_cards_come_back_after_the_sixth():
    state = position(card=None, adventurers={0: {"hand": [5]}})
    assert adventurer(after(state, card(5)), 0, "hand", "played") == ([1, 2, 3, 4, 5, 6], [])
    assert narration(state, card(5)) == (
        "Ann plays card 5: 3 pieces to raise and 3 steps. Ann takes all six cards back."
    )


def test_play_goes_round_in_seat_order():
    state, order = GAME.setup(3, {}), []
    for _ in range(3):
        state = after(state, card(1), END)
        order.append(view_of(state, "round", "turn"))
    assert order == [(1, 1), (1, 2), (2, 0)]


def test_nothing_unused_passes_to_the_next_turn():
    state = after(position(steps=4, house_raised=True, ghost_woken=True, ghost_steps=2), END)
    assert view_of(state, "card", "steps", "ghost_steps") == (None, 0, 0)
    assert view_of(state, "house_raised", "ghost_woken") == (False, False)


def test_raising_walking_and_the_ghost_mix_in_any_order():
    state = after(
        position(ROAD, card=None, ghost=(0, 3)),
        *(card(3), step(0, 0), WAKE, ghost("south"), street("south"), place(0, 1)),
        *(step(0, 1), ghost("south"), house(2), place(1, 5), step(0, 0), ghost("south")),
    )
    assert view_of(state, "raises", "steps", "ghost_steps") == (0, 2, 0)
    assert GAME.legal_moves(state) == [step(0, 1), step(2, 0), HOME, END]


def test_the_published_components_are_those_of_the_rules():
    assert GAME.data["lake"][3:6] == [".dd...dd.", "ddd.C.ddd", ".dd...dd."]
    assert GAME.data["treasures"] == TREASURES
    north_east = GAME.data["villages"][1]
    assert (north_east["name"], north_east["corner"]) == ("NE", {"x": 8, "y": 0})
    assert north_east["territory"] == [{"x": x, "y": y} for x in (5, 6, 7, 8) for y in (0, 1, 2, 3)]
