"""The two ways that play stops, the final count and the ranks."""

import pytest

from tests.games.support import apply_scoring
from tests.games.vigo.positions import (
    BUILD,
    VIGO,
    after,
    after_adding,
    dolphin,
    events_of,
    pirate,
    place,
    position,
    sail,
    with_chests,
)


def idle_turn(state):
    """Sails to and fro between two squares that have no tile."""
    at_home = state.players[state.turn].ship in (40, 11)
    away, back = (("east", "west"), ("west", "east"))[state.turn]
    return after(state, sail(away if at_home else back, 1))


def idle_turns(state, turns):
    for _ in range(turns):
        state = idle_turn(state)
    return state


def stopped(*hands, **facts):
    return position(*hands, phase="over", turn=None, **facts)


def test_the_fifth_sailboat_is_like_any_other():
    state = after(position(sailboats=4), sail("east", 1), "sailboat")
    assert (VIGO.scores(state), state.turn) == ([10, 40], 1)


def test_the_sixth_sailboat_gives_10_and_60_and_stops_play():
    assert events_of(position(sailboats=5), sail("east", 1), "sailboat")[2:] == [
        {
            "type": "sailboat_scored",
            "seat": 0,
            "tile": {"id": 41, "kind": "sailboat"},
            "number": 6,
            "points": 10,
            "score": 10,
        },
        {"type": "bonus_scored", "seat": 0, "points": 60, "score": 70},
        {"type": "play_stopped", "reason": "last_sailboat"},
    ]


def test_the_sixth_sailboat_leaves_no_time_to_build():
    state = after(position("coin coin coin coin", sailboats=5), sail("east", 1), "sailboat")
    assert (VIGO.turn(state), VIGO.legal_moves(state), VIGO.ranks(state)) == (None, [], None)
    assert VIGO.scores(apply_scoring(VIGO, state)) == [70 + 4 * 5, 50]


def test_a_dolphin_to_the_sixth_sailboat_stops_play_before_the_sail():
    state = after(position("dolphin", sailboats=5), dolphin(0, 0), "sailboat")
    assert (VIGO.turn(state), VIGO.scores(state)) == (None, [70, 50])


def test_six_ships_placed_on_sailboats_stop_play_in_the_set_up():
    state = VIGO.setup(6, {})
    for x in range(6):
        state = after(state, place(x, 0), "sailboat")
    state = apply_scoring(VIGO, state)
    assert (VIGO.scores(state), VIGO.ranks(state)) == ([10] * 5 + [70], (2, 2, 2, 2, 2, 1))


def test_twelve_idle_rounds_stop_play_with_no_bonus():
    state = after(after(VIGO.setup(2, {}), place(4, 3), "coin"), place(11, 0), "coin")
    state = after(after(state, sail("east", 1), "ring"), sail("west", 1), "ring")
    state = idle_turns(state, 23)
    assert (state.round, state.turn) == (13, 1)
    assert events_of(state, sail("west", 1))[-1] == {
        "type": "play_stopped",
        "reason": "idle_rounds",
    }
    assert VIGO.scores(apply_scoring(VIGO, idle_turn(state))) == [10, 10]


def test_a_tile_taken_in_the_twelfth_round_starts_the_count_again_from_the_next():
    state = after(position(gone=[(10, 0)], idle_rounds=12), sail("east", 1), "coin")
    state = idle_turns(state, 1 + 23)
    assert state.turn == 1
    assert idle_turn(state).turn is None


def test_robbing_building_and_turning_tiles_do_not_break_an_idle_run():
    state = position("pirate coin coin coin", "coin", gone=[(6, 3), (10, 0)], idle_rounds=12)
    state = after(after(state, pirate(1, 84)), sail("east", 2), "ring")
    state = after(after_adding(state, 97, 98, 99, 84), BUILD)
    assert idle_turn(state).turn is None


@pytest.mark.parametrize(
    ("held", "points"),
    [
        ("", 0),
        ("red_piece", 20),
        ("blue_piece", 10),
        ("green_lock", 10),
        ("empty", 5),
        ("crown crown crown", 15),
        ("red_lock red_key", 20),
        ("blue_key dolphin wave", 0),
        ("pirate", -50),
        ("pirate pirate red_piece", -80),
    ],
)
def test_what_held_tiles_count_for_red(held, points):
    assert VIGO.scores(apply_scoring(VIGO, stopped(held))) == [points, 0]


def test_the_count_adds_to_the_score_and_can_change_the_winner():
    state = apply_scoring(VIGO, with_chests(stopped("pirate", "blue_piece red_piece"), 200, 130))
    assert (VIGO.scores(state), VIGO.ranks(state)) == ([150, 160], (2, 1))
    assert [player["final_count"] for player in VIGO.view(state)["players"]] == [-50, 30]


def test_a_tie_is_shared():
    state = stopped("red_piece", "coin", "red_piece red_lock", ships=((0, 0), (1, 0), (2, 0)))
    assert VIGO.ranks(apply_scoring(VIGO, state)) == (1, 3, 1)
