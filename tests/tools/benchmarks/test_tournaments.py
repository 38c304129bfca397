"""The tournaments' verdict, and the work that the benchmark counts."""

import pytest

from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed import pairing
from tools.benchmarks.speed.tournament_driver import Entered, Field
from tools.benchmarks.speed.tournaments import Cost, Size, judge


def size(bots, swiss, without):
    costs = (Cost(bots, 0, 0, {"web": bots * it, "store": bots * it}) for it in (swiss, without))
    return Size(bots, Entered("", []), *costs)


@pytest.mark.parametrize(
    ("swiss", "without", "met"), [(11, 10, True), (13, 13, False), (10, 8, False)]
)
def test_a_match_must_cost_no_more_by_itself_or_beside_a_plain_one(swiss, without, met):
    assert judge("Played out", size(64, 10, 10), size(640, swiss, without)).met is met


@pytest.mark.parametrize(
    "match", [{"status": "aborted"}, {"status": "finished", "result": {"forfeited": [0]}}]
)
def test_a_match_that_was_not_played_ends_the_run(match):
    with pytest.raises(BenchmarkError, match="was not played"):
        Field(resigning=False).note_end({"id": "m", **match})


@pytest.mark.parametrize(("form", "matches"), [("swiss", 2 * 2 * 3), ("round-robin", 2 * 35 * 3)])
def test_the_pairing_is_timed_over_a_whole_tournament(form, matches):
    cost = pairing.measure({"format": form, "seats": 3, "rounds": 2}, 7)
    assert (cost.matches, len(cost.rounds)) == (matches, 3)
