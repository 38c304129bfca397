from doubloon.games.deep_sea.state import Chip
from tests.games.deep_sea.positions import GAME, diver, position

NAMES = ["Ann", "Ben", "Cleo", "Dan"]

PICTURE = r"""
  _______|^|_________     Dive 2 of 3
~(       @0 @3       )~~~ Air [#########................] 9
  \_________________/
    |                    @1^
    +----(1)-----( )-----(2)-----(2)-----( )-----(3)-----(3)-----(4)----+
          1       2       3       4       5       6       7       8     |
                                                         @2v            |
                                                (412)----( )-----(4)----+
                                                  11      10      9

@0 Ann: back aboard; banked values 3 6; score 3
@1 Ben: on space 3, going up; carries (2) (13); score 0
@2 Cleo: on space 10, going down; carries (3); score 0
@3 Dan: in the submarine; score 0

Key: (2) a chip of level 2; (134) a stack; ( ) a blank; @0v seat 0 going down;
   @0^ going up
"""


def test_the_picture_shows_the_air_the_winding_path_and_each_diver():
    state = position(
        diver(aboard=True, banked=(Chip(1, 3), Chip(2, 6)), score=3),
        diver(3, 2, (1, 3), direction="up"),
        diver(10, 3),
        diver(),
        path=((1,), (), (2,), (2,), (), (3,), (3,), (4,), (4,), (), (4, 1, 2)),
        dive=2,
        air=9,
    )
    assert GAME.picture(state, NAMES) == PICTURE.strip("\n")


def test_air_below_zero_is_an_empty_tank():
    state = position(diver(3, 1, 1), diver(), air=-1)
    assert f"Air [{'.' * 25}] -1\n" in GAME.picture(state, NAMES[:2])


def test_with_no_path_left_the_submarine_is_drawn_alone():
    board, *_ = GAME.picture(position(diver(), diver(), path=()), NAMES[:2]).split("\n\n")
    assert board.splitlines()[-1] == "  \\_________________/"
