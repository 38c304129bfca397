from tests.games.sunken_city.positions import GAME, NAMES, ROAD, position

PICTURE = r"""
Round 1: streets on the piles 22 1 1 1 1 0; 7 tokens left;
   houses left 1 2 3 4 5 6 8 9
Card 3: 1 raise and 2 steps left; 1 ghost step left

      y x  0      1      2      3      4      5      6      7      8
         _____________ ______
[NW]  0 |:::::::::::::|::::::|  .     ~~~     .      .      .      .     [NE]
        |_____________|::::::|                                            @1
      1    .      .   |::::::| ~~~    ~~~    ~~~     .      .      .
                      |______|______
      2    .      .   |H7    |::::::| ~~~    ~~~    ~~~     .      .
                      |@3____|::::::|
      3    .     ~~~    ~~~  |:::: G|  .      .     ~~~    ~~~     .
                       ______|@02___|______
      4   ~~~    ~~~  |:::::::::::::|H10   |  .     ~~~    ~~~    ~~~
                      |_____________|______|
      5    .     ~~~    ~~~     .      .      .     ~~~    ~~~     .

      6    .      .     ~~~    ~~~    ~~~    ~~~    ~~~     .      .

      7    .      .      .     ~~~    ~~~    ~~~     .      .      .

[SW]  8    .      .      .      .     ~~~     .      .      .      .     [SE]

@0 Ann: from NW, on the street at (3, 2); cards 1 2 6; carries 7; score 0
@1 Ben: at home in NE; cards 1 2 3 4 5 6; 1 token; saved 10 12; score 2
@2 Cleo: from SE, on the street at (3, 2); cards 1 2 3 4 5 6; score 0
@3 Dan: from SW, in house 7 at (2, 2); cards 1 2 3 4 5 6; carries 7; score 0

Key: H7 house 7; :: a street; G the ghost; @02 seats 0 and 2;
   water is . light, ~~~ dark or (~) the centre; treasure 12 is the chest
"""


def test_the_picture_shows_the_lake_its_pieces_and_who_stands_on_them():
    state = position(
        ROAD,
        seats=4,
        ghost=(3, 3),
        adventurers={
            0: {"at": (3, 2), "carried": [7], "hand": [1, 2, 6]},
            1: {"saved": [10, 12], "tokens": 1},
            2: {"at": (3, 2)},
            3: {"at": (2, 2), "carried": [7]},
        },
        raises=1,
        steps=2,
        ghost_woken=True,
        ghost_steps=1,
    )
    assert GAME.picture(state, NAMES) == PICTURE.strip("\n")


def test_one_house_has_room_for_everybody_and_the_ghost():
    state = position(ROAD, seats=4, adventurers={seat: {"at": (4, 4)} for seat in range(4)})
    picture = GAME.picture(state, NAMES)
    assert "|H10  G|" in picture
    assert "|@0123_|" in picture
