"""Dolphins, waves, pirates and sailboats, and when they may be played."""

import pytest

from tests.games.vigo.positions import (
    END_TURN,
    NINE_UNUSABLE_TILES,
    VIGO,
    add,
    after,
    discard,
    dolphin,
    events_of,
    hand,
    legal_move_types,
    pirate,
    position,
    refusal,
    sail,
    ship,
    tile_at,
    wave,
)

ONLY_JUST_TAKEN = "this turn, so you may play only an event just taken from the board"


def test_a_dolphin_takes_a_tile_anywhere_and_turns_nothing_over():
    state = after(position("dolphin"), dolphin(11, 3), "crown")
    assert (ship(state), hand(state)) == ((11, 3), "crown")
    assert {tile_at(state, x, 3) for x in range(5, 11)} == {(None, False)}


def test_a_dolphin_does_not_replace_sailing():
    state = after(position("dolphin"), dolphin(0, 0), "crown")
    assert (state.turn, legal_move_types(state)) == (0, {"sail"})


def test_a_dolphin_reaches_every_square_without_a_ship_even_an_empty_one():
    state = position("dolphin", gone=[(0, 0)])
    assert sum(move["type"] == "dolphin" for move in VIGO.legal_moves(state)) == 106
    assert ship(after(state, dolphin(0, 0))) == (0, 0)


def test_a_wave_turns_a_row_either_way():
    state = position("wave", up={(0, 3): "crown"}, down={(1, 3): "ring"}, gone=[(2, 3)])
    state = after(state, wave(row=3), "coin " * 6 + "goblet " * 2)
    assert [tile_at(state, x, 3) for x in range(12)] == [
        *[("crown", False), ("ring", True), None, ("coin", True), None],
        *[("coin", True)] * 5,
        *[("goblet", True)] * 2,
    ]
    assert (ship(state), hand(state)) == ((4, 3), "")


def test_a_wave_turns_a_column():
    state = after(position("wave"), wave(column=7), "coin " * 6 + "ring " * 3)
    board = VIGO.view(state)["board"]
    face_up = [tile["id"] for row in board for tile in row if tile and tile["face_up"]]
    assert face_up == [7, 19, 31, 43, 55, 67, 79, 91, 103]


def test_a_wave_has_9_rows_and_12_columns_to_choose_from():
    waves = [move for move in VIGO.legal_moves(position("wave")) if move["type"] == "wave"]
    assert waves == [*(wave(row=y) for y in range(9)), *(wave(column=x) for x in range(12))]


@pytest.mark.parametrize("loot", ["crown", "red_key", "dolphin", "pirate"])
def test_a_pirate_takes_any_one_tile(loot):
    state = after(position("pirate", f"coin {loot}"), pirate(1, 85))
    assert (hand(state, 0), hand(state, 1)) == (loot, "coin")


def test_a_pirate_may_rob_any_other_player():
    state = position("pirate coin", "ring ring", "crown", ships=((4, 3), (0, 0), (1, 0)))
    raids = [move for move in VIGO.legal_moves(state) if move["type"] == "pirate"]
    assert raids == [pirate(1, 84), pirate(1, 85), pirate(2, 72)]


def test_a_pirate_with_nobody_to_rob_stays_in_hand():
    state = after(position(), sail("east", 1), "pirate")
    assert (state.turn, hand(state)) == (1, "pirate")


def test_a_sailboat_scores_10_and_is_set_aside():
    state = after(position(NINE_UNUSABLE_TILES), sail("east", 1), "sailboat")
    assert (VIGO.scores(state), hand(state), state.turn) == ([10, 0], NINE_UNUSABLE_TILES, 1)
    assert VIGO.view(state)["out"][-1] == {"id": 41, "kind": "sailboat"}


def test_a_played_event_leaves_the_game_and_of_two_alike_it_is_the_older():
    state = after(position("pirate pirate", "coin"), pirate(1, 84))
    assert VIGO.view(state)["out"][-1] == {"id": 96, "kind": "pirate"}
    assert hand(state) == "pirate coin"


def test_any_held_event_may_open_the_turn():
    state = position("dolphin wave pirate", "coin")
    assert legal_move_types(state) == {"dolphin", "wave", "pirate", "sail"}


def test_only_one_held_event_is_played_in_a_turn():
    state = after(position("pirate wave", "coin"), pirate(1, 84))
    assert refusal(state, wave(row=0)) == f"you have played an event {ONLY_JUST_TAKEN}"


def test_the_next_turn_allows_an_event_again():
    state = after(position("pirate wave", "coin"), pirate(1, 84))
    state = after(after(state, sail("east", 1), "ring"), sail("west", 1), "ring")
    assert legal_move_types(state) == {"wave", "sail"}


def test_a_held_event_is_not_played_after_sailing():
    state = after(position("wave"), sail("east", 1), "dolphin")
    assert refusal(state, wave(row=0)) == f"you have sailed {ONLY_JUST_TAKEN}"


def test_an_event_just_taken_may_be_played_at_once_or_kept():
    state = after(position("", "coin"), sail("east", 1), "pirate")
    assert VIGO.legal_moves(state) == [pirate(1, 84), END_TURN]
    assert hand(after(state, pirate(1, 84))) == "coin"
    assert hand(after(state, END_TURN)) == "pirate"


def test_an_event_played_at_once_is_the_one_just_taken():
    state = after(position("dolphin"), sail("east", 1), "dolphin")
    assert events_of(state, dolphin(0, 0), "coin")[0]["tile"] == {"id": 41, "kind": "dolphin"}


def test_events_just_taken_chain_before_and_after_sailing():
    state = after(position("dolphin", "coin"), dolphin(0, 0), "dolphin")
    state = after(state, dolphin(2, 0), "ring")
    state = after(state, sail("east", 1), "dolphin")
    state = after(state, dolphin(5, 5), "pirate")
    state = after(state, pirate(1, 84))
    assert (state.turn, hand(state)) == (1, "ring coin")


def test_an_event_just_taken_lapses_on_sailing():
    state = after(position("dolphin coin coin ring ring", gone=[(1, 0)]), dolphin(0, 0), "wave")
    assert legal_move_types(state) == {"wave", "sail"}
    assert legal_move_types(after(state, sail("east", 1))) == {"add", "end_turn"}


def test_an_event_just_taken_lapses_on_any_other_move():
    state = position(NINE_UNUSABLE_TILES.replace("red_key", "coin"))
    state = after(state, sail("east", 1), "wave")
    assert legal_move_types(state) == {"wave", "add", "discard"}
    assert legal_move_types(after(state, discard(97))) == {"add", "end_turn"}
    assert legal_move_types(after(state, add(96))) == {"add"}


def test_playing_a_tenth_tile_gets_a_player_under_the_limit():
    state = after(position(NINE_UNUSABLE_TILES, gone=[(0, 0)]), sail("east", 1), "dolphin")
    assert after(state, dolphin(0, 0)).turn == 1


def test_a_stolen_event_is_not_played_at_once():
    state = after(position("pirate", "dolphin"), pirate(1, 84))
    assert refusal(state, dolphin(0, 0)) == f"you have played an event {ONLY_JUST_TAKEN}"


@pytest.mark.parametrize("move", [dolphin(0, 0), wave(row=0), pirate(1, 84)])
def test_an_event_must_be_held(move):
    assert refusal(position("", "coin"), move) == f"you hold no {move['type']}"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (dolphin(4, 3), "your own ship is on (4, 3): choose a square without a ship"),
        (dolphin(11, 0), "the blue ship is on (11, 0): choose a square without a ship"),
        (dolphin(12, 0), "(12, 0) is off the board: x runs from 0 to 11 and y from 0 to 8"),
        (wave(), "a wave needs either a row or a column, and not both"),
        (wave(row=1, column=1), "a wave needs either a row or a column, and not both"),
        (wave(row=9), "there is no row 9: rows run from 0 to 8"),
        (wave(column=12), "there is no column 12: columns run from 0 to 11"),
        (pirate(0, 96), "a pirate takes from another player, not from you"),
        (pirate(2, 84), "there is no seat 2: seats run from 0 to 1"),
        (pirate(1, 96), "seat 1 does not hold tile 96"),
    ],
)
def test_refusals_of_a_badly_aimed_event(move, reason):
    assert refusal(position("dolphin wave pirate", "coin"), move) == reason
