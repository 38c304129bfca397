"""Checks the expert's model of chests and unseen tiles against the rules and plain counting."""

from itertools import combinations
from random import Random
from statistics import mean

import pytest

from doubloon.games.vigo.chests import CHEST_SIZES, appraise, pieces_among
from doubloon.games.vigo.scoring import final_count
from doubloon.games.vigo.tiles import KINDS, Tile
from doubloon_workers.ai.vigo import Style
from doubloon_workers.ai.vigo.evaluation import Evaluator
from doubloon_workers.ai.vigo.hands import score_if_built
from doubloon_workers.ai.vigo.sailing import SquareValues
from tests.games.vigo.positions import position
from tests.workers.ai.vigo.helpers import SEED

POOL = (
    "coin coin coin coin coin ring ring ring empty red_piece red_piece red_piece green_piece "
    "green_piece red_lock red_key blue_lock blue_key wave pirate"
)


def best_by_the_rules(held):
    scores = [final_count(held, 0)]
    for size in CHEST_SIZES:
        for chest in combinations(pieces_among(held), size):
            rest = [tile for tile in held if tile not in chest]
            scores.append(appraise(chest, held, 0).points + final_count(rest, 0))
    return max(scores)


def test_the_best_chest_now_is_the_best_by_the_rules():
    rng = Random(SEED)
    for _ in range(60):
        kinds = rng.sample(POOL.split(), rng.randint(2, 10))
        held = [Tile(*tile) for tile in enumerate(kinds)]
        assert score_if_built(held, 0) == best_by_the_rules(held), kinds


def gains(tiles, rival=""):
    evaluator = Evaluator(position(tiles, rival), Style())
    return evaluator.gains(evaluator.hands[0], 0)


def test_tiles_are_ranked_by_what_they_add_to_the_chest():
    gain = gains("coin coin coin green_piece")
    assert gain["red_piece"] > gain["green_piece"] > gain["empty"]
    assert gain["coin"] > gain["green_piece"]


def test_a_key_counts_only_with_its_lock():
    gain = gains("coin coin coin green_lock")
    assert gain["green_key"] > gain["blue_key"] == 0


def test_the_expected_best_of_two_unseen_tiles_is_the_mean_over_all_pairs():
    state = position()
    worths = {kind: 3.0 * (number % 7) for number, kind in enumerate(KINDS)}
    pairs = combinations(state.unseen, 2)
    expected = mean(max(5, worths[first], worths[second]) for first, second in pairs)
    assert SquareValues(Evaluator(state, Style()), worths).expected_best(5, 2) == pytest.approx(
        expected
    )
