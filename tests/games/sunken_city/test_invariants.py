"""The invariants detect a broken position, and properties of consecutive positions hold."""

from itertools import pairwise

import pytest

from tests.games.sunken_city.positions import GAME, ROAD, broken, position
from tests.games.support import playout


def altered(**fields):
    return GAME.from_view(GAME.view(position(ROAD)) | fields, {})


def with_mover(**fields):
    mover, rival = GAME.view(position(ROAD))["adventurers"]
    return {"adventurers": [mover | fields, rival]}


def with_houses(*houses):
    return {"houses": [{"number": number, "x": x, "y": y} for number, x, y in houses]}


def with_streets(*cells):
    return {"streets": [{"x": x, "y": y, "dir": "east"} for x, y in cells]}


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"piles": [20, 1, 1, 1, 1, 0]}, "every street is on the lake or on a pile"),
        (
            {"piles": [15, 1, 2, 1, 1, 0]},
            "the piles above the discard pile are as they were set up",
        ),
        ({"supply_tokens": 7}, "there are 8 tokens"),
        ({"ghost": {"x": 9, "y": 0}, "turn": None}, "the ghost is on the lake"),
        ({"round": 49}, "the round is within its bound"),
        ({"steps": -1}, "nothing is overspent"),
        (with_houses((1, 6, 2), (1, 6, 6)), "no house stands twice"),
        (with_houses((1, 6, 2), (2, 7, 3)), "no two houses are neighbours"),
        (with_houses((1, 2, 4)), "pieces never overlap"),
        (with_streets((3, 4)) | with_houses(), "no street covers the centre"),
        (with_streets((1, 0), (0, 1)), "no seated village is walled in"),
        (with_mover(carried=[1]), "nobody in a village carries anything"),
        (with_mover(saved=[11]), "each treasure is hidden, carried or saved"),
        (with_mover(hand=[]), "every hand holds some of the six cards"),
        (with_mover(hand=[]) | {"card": None}, "the mover has 1 to 70 legal moves"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_position_is_noticed(fields, name):
    assert name in broken(altered(**fields))


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_saved_treasures_never_leave_and_piles_1_to_5_never_refill(seats):
    styles = ["casual", "random"] * 2
    views = [GAME.view(match.state) for _, match in playout(GAME, styles[:seats], seats)]
    for before, now in pairwise(views):
        for was, mover in zip(before["adventurers"], now["adventurers"], strict=True):
            assert set(was["saved"]) <= set(mover["saved"])
        assert not any(now["piles"][pile] for pile in range(5) if not before["piles"][pile])
