"""Sailing, the limit of nine tiles, and the end of a turn."""

import pytest

from tests.games.vigo.positions import (
    BUILD,
    END_TURN,
    NINE_UNUSABLE_TILES,
    VIGO,
    add,
    after,
    after_adding,
    discard,
    events_of,
    hand,
    legal_move_types,
    position,
    refusal,
    sail,
    ship,
    tile_at,
)


@pytest.mark.parametrize(
    ("direction", "stop"),
    [("north", (4, 1)), ("east", (6, 3)), ("south", (4, 5)), ("west", (2, 3))],
)
def test_a_ship_takes_the_tile_where_it_stops(direction, stop):
    state = after(position(), sail(direction, 2), "ring coin")
    assert (ship(state), hand(state), tile_at(state, *stop)) == (stop, "coin", None)


def test_a_ship_sails_up_to_six_squares_and_stays_on_the_board():
    reach = {"north": 3, "east": 6, "south": 5, "west": 4}
    assert VIGO.legal_moves(position()) == [
        sail(direction, distance)
        for direction, most in reach.items()
        for distance in range(1, most + 1)
    ]


def test_tiles_passed_are_turned_either_way_and_stay_known():
    state = position(up={(5, 3): "crown"}, down={(6, 3): "ring"}, gone=[(7, 3)])
    state = after(state, sail("east", 5), "goblet coin")
    assert [tile_at(state, x, 3) for x in range(5, 11)] == [
        ("crown", False),
        ("ring", True),
        None,
        ("goblet", True),
        None,
        (None, False),
    ]


def test_a_sailboat_that_is_only_passed_scores_nothing():
    assert VIGO.scores(after(position(), sail("east", 2), "sailboat coin")) == [0, 0]


def test_a_ship_may_stop_where_there_is_no_tile():
    state = after(position(gone=[(5, 3)]), sail("east", 1))
    assert (ship(state), hand(state)) == ((5, 3), "")


def test_a_ship_passes_another():
    assert ship(after(position(ships=((4, 3), (5, 3))), sail("east", 2), "coin")) == (6, 3)


def test_a_cornered_ship_still_has_a_move():
    state = position(ships=((0, 0), (1, 0), (2, 0), (3, 0), (0, 1), (0, 2)))
    assert VIGO.legal_moves(state) == [
        *(sail("east", distance) for distance in (4, 5, 6)),
        *(sail("south", distance) for distance in (3, 4, 5, 6)),
    ]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (sail("east", 0), "a ship sails 1 to 6 squares, not 0"),
        (sail("west", 7), "a ship sails 1 to 6 squares, not 7"),
        (sail("east", 2), "you would leave the board, which has 1 square east of your ship"),
        (sail("north", 1), "you would leave the board, which has no square north of your ship"),
        (sail("south", 2), "the blue ship is on (10, 2): choose a square without a ship"),
        (add(96), "you must sail before you build, discard or end your turn"),
        (BUILD, "you must sail before you build, discard or end your turn"),
        (discard(96), "you must sail before you build, discard or end your turn"),
        (END_TURN, "you must sail before you build, discard or end your turn"),
    ],
)
def test_refusals_before_sailing(move, reason):
    assert refusal(position("coin coin ring ring", ships=((10, 0), (10, 2))), move) == reason


def test_a_ship_sails_once_a_turn():
    state = after(position("coin coin ring"), sail("east", 1), "ring")
    assert refusal(state, sail("east", 1)) == "you have sailed already this turn"


def test_the_turn_ends_by_itself_when_nothing_is_left_to_choose():
    assert events_of(position(), sail("east", 2), "ring coin") == [
        {"type": "ship_sailed", "seat": 0, "direction": "east", "distance": 2, "x": 6, "y": 3},
        {"type": "tiles_turned", "tiles": [{"id": 41, "kind": "ring", "face_up": True}]},
        {"type": "tile_taken", "seat": 0, "tile": {"id": 42, "kind": "coin"}},
        {"type": "turn_ended", "seat": 0, "automatic": True},
        {"type": "turn_started", "seat": 1, "phase": "sail"},
    ]


def test_a_player_who_could_build_may_end_the_turn_instead():
    state = after(position("coin coin ring"), sail("east", 1), "ring")
    assert legal_move_types(state) == {"add", "end_turn"}
    state = after(state, END_TURN)
    assert (state.turn, hand(state)) == (1, "coin coin ring ring")


def test_the_last_seats_turn_ends_the_round():
    state = after(position(turn=1), sail("west", 1), "coin")
    assert (state.round, state.turn) == (2, 0)


def test_nine_tiles_may_be_kept():
    state = position(NINE_UNUSABLE_TILES, gone=[(5, 3)])
    assert after(state, sail("east", 1)).turn == 1


def test_a_tenth_tile_must_go_and_may_be_any():
    state = position(NINE_UNUSABLE_TILES.replace("red_piece", "pirate"))
    state = after(state, sail("east", 1), "coin")
    assert VIGO.legal_moves(state) == [discard(tile) for tile in (*range(96, 105), 41)]
    assert refusal(state, END_TURN) == "you hold 10 tiles and may keep 9: build a chest or discard"
    assert refusal(state, discard(7)) == "you do not hold tile 7"


def test_a_discarded_tile_leaves_the_game():
    state = after(after(position(NINE_UNUSABLE_TILES), sail("east", 1), "coin"), discard(41))
    assert VIGO.view(state)["out"][-1] == {"id": 41, "kind": "coin"}
    assert (state.turn, hand(state), tile_at(state, 5, 3)) == (1, NINE_UNUSABLE_TILES, None)


def test_a_player_may_still_build_after_a_discard():
    state = after(position(NINE_UNUSABLE_TILES), sail("east", 1), "coin")
    assert legal_move_types(after(state, discard(96))) == {"add", "end_turn"}


def test_building_also_gets_a_player_under_the_limit():
    state = after(position(NINE_UNUSABLE_TILES), sail("east", 1), "coin")
    assert legal_move_types(state) == {"add", "discard"}
    assert after(after_adding(state, 102, 103, 104, 41), BUILD).turn == 1


def test_a_player_within_the_limit_may_not_discard():
    state = position("pirate coin coin ring ring", phase="build")
    assert refusal(state, discard(96)) == (
        "you may discard only with more than 9 tiles, and you hold 5"
    )
