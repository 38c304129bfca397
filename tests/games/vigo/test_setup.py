"""The tiles, placing the ships, and how a tile gets its identity."""

from collections import Counter

import pytest

from tests.games.support import FixedChance, play
from tests.games.vigo.positions import (
    END_TURN,
    VIGO,
    after,
    events_of,
    hand,
    legal_move_types,
    place,
    position,
    refusal,
    sail,
    ship,
    tile_at,
    wave,
)

COLOURS = ["red", "blue", "green", "yellow", "white", "purple"]
TREASURES = ["crown", "necklace", "diamond", "ring", "coin", "goblet"]
DRAW_ORDER = [
    *(event for event in ("pirate", "dolphin", "wave", "sailboat") for _ in range(6)),
    *(f"{colour}_key" for colour in COLOURS),
    *(f"{colour}_lock" for colour in COLOURS),
    *(f"{colour}_piece" for colour in COLOURS for _ in range(5)),
    *(brown for brown in ("empty", *TREASURES) for _ in range(6)),
]


def test_the_served_data_list_the_108_tiles():
    tiles = Counter()
    for kind in VIGO.data["kinds"]:
        tiles[kind["category"], kind["colour"]] += kind["copies"]
    assert tiles == {
        ("event", None): 24,
        ("piece", "brown"): 42,
        **{("key", colour): 1 for colour in COLOURS},
        **{("piece", colour): 6 for colour in COLOURS},
    }


def test_the_board_starts_as_9_rows_of_12_unknown_tiles():
    assert VIGO.view(VIGO.setup(2, {}))["board"] == [
        [{"id": y * 12 + x, "kind": None, "face_up": False} for x in range(12)] for y in range(9)
    ]


def test_seats_have_their_colours_in_order():
    assert [player["colour"] for player in VIGO.view(VIGO.setup(6, {}))["players"]] == COLOURS


def test_placing_a_ship_takes_its_tile_and_passes_the_turn():
    state = after(VIGO.setup(2, {}), place(3, 4), "crown")
    assert ship(state) == (3, 4)
    assert VIGO.view(state)["players"][0]["held"] == [{"id": 51, "kind": "crown"}]
    assert tile_at(state, 3, 4) is None
    assert (state.turn, state.phase, len(VIGO.legal_moves(state))) == (1, "place", 107)


@pytest.mark.parametrize("seats", range(2, 7))
def test_ships_are_placed_in_seat_order_and_then_seat_0_sails(seats):
    state = VIGO.setup(seats, {})
    for seat in range(seats):
        assert (state.turn, state.round, legal_move_types(state)) == (seat, 0, {"place"})
        state = after(state, place(seat, 0), "coin")
    assert (state.turn, state.round, legal_move_types(state)) == (0, 1, {"sail"})


def test_an_event_taken_in_the_set_up_waits_for_its_holders_first_turn():
    state = after(VIGO.setup(2, {}), place(0, 0), "dolphin")
    assert (state.turn, legal_move_types(state)) == (1, {"place"})
    assert legal_move_types(after(state, place(1, 0), "coin")) == {"dolphin", "sail"}


def test_a_sailboat_taken_in_the_set_up_scores():
    assert VIGO.scores(after(VIGO.setup(2, {}), place(0, 0), "sailboat")) == [10, 0]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (place(3, 4), "the red ship is on (3, 4): choose a square without a ship"),
        (place(12, 0), "(12, 0) is off the board: x runs from 0 to 11 and y from 0 to 8"),
        (place(0, 9), "(0, 9) is off the board: x runs from 0 to 11 and y from 0 to 8"),
        (sail("east", 1), "you must place your ship first"),
        (END_TURN, "you must place your ship first"),
    ],
)
def test_refusals_in_the_set_up(move, reason):
    assert refusal(after(VIGO.setup(2, {}), place(3, 4), "crown"), move) == reason


def test_a_ship_is_placed_once():
    assert refusal(position(), place(0, 0)) == "your ship is on the board already"


def test_the_first_draw_is_over_all_tiles_in_the_documented_order():
    start = VIGO.setup(2, {})
    assert [hand(play(VIGO, start, place(0, 0), draw)) for draw in range(108)] == [
        "" if kind == "sailboat" else kind for kind in DRAW_ORDER
    ]


def test_each_draw_leaves_out_the_tiles_seen_before_it():
    # Draw 24 is the red key at first, and then each next key in turn.
    state = play(VIGO, play(VIGO, VIGO.setup(2, {}), place(0, 0), 24), place(0, 8), 24)
    chance = FixedChance(24, 24, 24)
    _, turned, taken, *_ = VIGO.decide(state, 0, sail("east", 3), chance)
    assert chance.asked == [106, 105, 104]
    assert [tile["kind"] for tile in turned["tiles"]] == ["green_key", "yellow_key"]
    assert taken["tile"] == {"id": 3, "kind": "white_key"}


def test_a_tile_that_has_been_seen_is_not_drawn_again():
    state = position(down={(5, 3): "ring", (6, 3): "coin"})
    assert hand(after(state, sail("east", 2), finding="")) == "coin"


def test_a_wave_draws_from_the_north_and_from_the_west():
    state = position("wave", ships=((0, 0), (1, 1)))
    for line, squares in ((wave(row=0), range(1, 12)), (wave(column=0), range(12, 96, 12))):
        kinds = DRAW_ORDER[24 : 24 + len(squares)]
        turned = events_of(state, line, " ".join(kinds))[1]["tiles"]
        assert [tile["id"] for tile in turned] == list(squares)
        assert [tile["kind"] for tile in turned] == kinds


def test_only_tiles_turned_or_taken_have_a_kind():
    board = VIGO.view(after(position(), sail("east", 2), "ring coin"))["board"]
    assert [tile["id"] for row in board for tile in row if tile and tile["kind"]] == [41]
