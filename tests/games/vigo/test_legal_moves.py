"""`decide` accepts exactly the listed moves, and gives a reason for refusing any other."""

import pytest

from doubloon.games import IllegalMoveError
from tests.games.support import SeededChance, playout
from tests.games.vigo.positions import (
    BUILD,
    END_TURN,
    VIGO,
    add,
    discard,
    dolphin,
    pirate,
    place,
    sail,
    wave,
)

# Each range runs one past what the board allows.
ON_THE_BOARD = [
    *(move(x, y) for move in (place, dolphin) for x in range(13) for y in range(10)),
    *(sail(way, distance) for way in ("north", "east", "south", "west") for distance in range(8)),
    *(wave(row=y) for y in range(10)),
    *(wave(column=x) for x in range(13)),
]


def conceivable_moves(state):
    tiles = [108, *(tile.id for player in state.players for tile in player.held)]
    raids = [pirate(seat, tile) for seat in range(len(state.players) + 1) for tile in tiles]
    return [*ON_THE_BOARD, *raids, *map(add, tiles), *map(discard, tiles), BUILD, END_TURN]


def is_accepted(state, move, chance):
    try:
        return bool(VIGO.decide(state, state.turn, move, chance))
    except IllegalMoveError:
        return False


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_exactly_the_listed_moves_are_accepted_all_through_a_match(seats):
    for _, match in playout(VIGO, ["casual", "random"] * (seats // 2), f"legal-{seats}"):
        if match.turn is not None:
            state, chance = match.state, SeededChance(match.seq)
            accepted = [m for m in conceivable_moves(state) if is_accepted(state, m, chance)]
            assert sorted(map(str, accepted)) == sorted(map(str, VIGO.legal_moves(state))), (
                match.seq
            )
