"""Building chests, and what they score."""

import pytest

from tests.games.vigo.positions import (
    BUILD,
    END_TURN,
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
    wave,
)

TEN_PIECES = "crown " * 6 + "red_piece " * 4


def building(tiles, pieces=0):
    """Red has sailed, and has added the first few of these tiles."""
    return after_adding(position(tiles, phase="build"), *range(96, 96 + pieces))


def test_the_example_in_the_manual():
    state = building("red_lock blue_piece crown crown red_key", 4)
    assert events_of(state, BUILD)[0] == {
        "type": "chest_built",
        "seat": 0,
        "pieces": [
            {"id": 96, "kind": "red_lock"},
            {"id": 97, "kind": "blue_piece"},
            {"id": 98, "kind": "crown"},
            {"id": 99, "kind": "crown"},
        ],
        "keys": [{"id": 100, "kind": "red_key"}],
        "worth": 120,
        "multiplier": 2,
        "points": 240,
        "score": 240,
    }


@pytest.mark.parametrize(
    ("pieces", "spare", "points"),
    [
        pytest.param("red_piece " * 4, "", 4 * 40, id="own colour"),
        pytest.param("blue_piece " * 4, "", 4 * 20, id="a rival's colour"),
        pytest.param("green_piece " * 4, "", 4 * 20, id="a colour nobody plays"),
        pytest.param("empty " * 4, "", 4 * 10, id="empty pieces are no treasure"),
        pytest.param("crown necklace diamond ring coin goblet", "", 6 * 10, id="unlike treasures"),
        pytest.param("ring ring ring coin coin empty", "", 60 * 3, id="the largest group"),
        pytest.param("ring ring coin coin", "", 40 * 2, id="equal groups count once"),
        pytest.param("ring ring empty empty", "ring", 40 * 2, id="a treasure left out"),
        pytest.param("red_lock empty empty empty", "", 40 + 30, id="a lock without a key"),
        pytest.param("red_lock empty empty empty", "blue_key", 40 + 30, id="the wrong key"),
        pytest.param("blue_lock empty empty empty", "blue_key", 20 + 30 + 40, id="a rival's lock"),
        pytest.param("red_piece empty empty empty", "red_key", 40 + 30, id="a key without a lock"),
        pytest.param("empty " * 4, "red_lock red_key", 40, id="a lock left out"),
        pytest.param(
            "red_lock blue_lock coin coin", "red_key blue_key", (80 + 2 * 40) * 2, id="two keys"
        ),
        pytest.param("goblet " * 5 + "red_piece " * 3, "", (50 + 120) * 5, id="eight pieces"),
        pytest.param(TEN_PIECES, "", (60 + 160) * 6, id="ten pieces"),
    ],
)
def test_what_a_chest_scores(pieces, spare, points):
    state = building(f"{pieces} {spare}", len(pieces.split()))
    assert VIGO.scores(after(state, BUILD)) == [points, 0]


@pytest.mark.parametrize("treasure", ["crown", "necklace", "diamond", "ring", "coin", "goblet"])
def test_every_treasure_multiplies(treasure):
    assert VIGO.scores(after(building(f"{treasure} " * 4, 4), BUILD)) == [40 * 4, 0]


def test_a_players_own_colour_is_that_of_the_seat():
    state = position("", "blue_piece blue_piece blue_lock red_piece", phase="build", turn=1)
    assert VIGO.scores(after(after_adding(state, 84, 85, 86, 87), BUILD)) == [0, 3 * 40 + 20]


def test_the_pieces_and_their_keys_leave_the_game_and_other_tiles_stay():
    state = after(building("red_lock coin coin ring red_key blue_key blue_lock", 4), BUILD)
    assert hand(state) == "blue_key blue_lock"
    assert [tile["id"] for tile in VIGO.view(state)["out"][-5:]] == [96, 97, 98, 99, 100]


def test_two_chests_may_be_built_in_one_turn():
    state = after(building("coin " * 4 + "red_piece " * 4, 4), BUILD)
    assert legal_move_types(state) == {"add", "end_turn"}
    state = after(after_adding(state, 100, 101, 102, 103), BUILD)
    assert VIGO.view(state)["players"][0]["chests"] == [160, 160]
    assert (VIGO.scores(state), state.turn) == ([320, 0], 1)


@pytest.mark.parametrize("added", [0, 1, 2, 3, 5, 7, 9])
def test_a_chest_has_4_6_8_or_10_pieces(added):
    assert refusal(building(TEN_PIECES, added), BUILD) == (
        f"a chest needs 4, 6, 8 or 10 pieces and you have added {added}"
    )


@pytest.mark.parametrize(("held", "largest"), [(4, 4), (5, 4), (7, 6), (9, 8)])
def test_a_piece_is_offered_only_while_the_chest_can_be_completed(held, largest):
    state = building(" ".join(TEN_PIECES.split()[:held]), largest)
    assert VIGO.legal_moves(state) == [BUILD]


def test_a_complete_chest_may_grow_if_the_next_size_is_in_reach():
    assert VIGO.legal_moves(building("coin " * 6, 4)) == [add(100), add(101), BUILD]


def test_a_key_does_not_count_as_a_piece():
    state = building("red_lock coin coin red_key")
    assert refusal(state, add(96)) == "a chest needs at least 4 pieces and you hold 3"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (add(7), "you do not hold tile 7"),
        (add(96), "tile 96 is in the chest already"),
        (add(100), "your 5 pieces make no chest larger than 4: build it now"),
        (add(101), "tile 101 is a red key, not a piece: a key goes in by itself, with its lock"),
        (add(102), "tile 102 is a wave, not a piece"),
        (END_TURN, "you have begun a chest: add pieces to it and build it first"),
        (discard(100), "you have begun a chest: add pieces to it and build it first"),
        (wave(row=0), "you have begun a chest: add pieces to it and build it first"),
    ],
)
def test_refusals_once_a_chest_is_begun(move, reason):
    assert refusal(building("coin " * 5 + "red_key wave", 4), move) == reason
