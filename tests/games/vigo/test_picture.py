from doubloon.games.vigo.tiles import KINDS
from tests.games.vigo.positions import VIGO, after_adding, position, with_chests

NAMES = ["Ann", "Ben"]

PICTURE = r"""
Round 9: 2 of 6 sailboats taken; idle round 3 of 12

y x   0     1     2     3     4     5     6     7     8     9     10    11
  +-------------------------------------------------------------------------+
0 |  BOAT g-lck b-key  ###   ###   ###   ###   ###   ###   ###   ###   \@1/ |
1 |  ###   ###   ###   ###   ###   ###   ###   ###   ###   ###   ###   ###  |
2 |  ###   ###   ###   ###   ###   ###   ###   ###   ###   ###   ###   ###  |
3 |  ###   ###   ###    ~    \@0/ neckl  ###   ###   ###   ###   ###   ###  |
4 |  ###   ###   ###   ###   ###   ###   ###   ###   ###   ###   ###   ###  |
5 |   ~     ~    ###   ###   ###   ###   ###   ###   ###   ###   ###   ###  |
6 |  ###   ###   ###   ###   ###   ###   ###   ###   ###   ###   ###   ###  |
7 |   ~    ###   ###   ###   ###   ###   ###   ###   ###   ###   ###   ###  |
8 |   ~     ~     ~     ~     ~    ###   ###   ###   ###   ###   ###   ###  |
  +-------------------------------------------------------------------------+

@0 Ann: red ship on (4, 3); holds blue_piece red_key red_lock;
   is building with crown crown; chests 240; score 240
@1 Ben: blue ship on (11, 0); holds pirate; 2 sailboats; chests 80; score 100

Key: \@0/ seat 0's ship; ### face down; ~ taken; CAPITALS an event;
   red, r-lck, r-key a red piece, lock piece, key; other words a brown piece
"""


def test_the_picture_shows_the_sea_the_ships_and_a_chest_being_built():
    state = position(
        "crown red_lock crown blue_piece red_key",
        "pirate",
        up={(0, 0): "sailboat", (1, 0): "green_lock", (2, 0): "blue_key", (5, 3): "necklace"},
        down={(6, 3): "diamond"},
        gone=[(3, 3)],
        sailboats=2,
        phase="build",
        round=9,
        idle_rounds=3,
    )
    state = after_adding(with_chests(state, 240, 80), 96, 98)
    assert VIGO.picture(state, NAMES) == PICTURE.strip("\n")


def test_a_tile_turned_down_again_looks_like_one_never_seen():
    seen = position(down={(0, 0): "sailboat", (5, 5): "crown"})
    assert VIGO.picture(seen, NAMES) == VIGO.picture(position(), NAMES)


def test_every_kind_of_tile_has_a_face_of_its_own():
    assert len({VIGO.picture(position(up={(0, 0): kind}), NAMES) for kind in KINDS}) == len(KINDS)
