"""The table of features: each case on a real server, and the yardsticks beside it."""

import pytest

from doubloon.games import current_games
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.probe.cases import FEATURES, FIXED, Case
from tools.benchmarks.probe.sample import Input
from tools.benchmarks.speed import feature_inputs, releases
from tools.benchmarks.speed.feature_inputs import Sizes
from tools.benchmarks.speed.features import Timing, feature_row, probing


@pytest.fixture(scope="module")
def sizes(tmp_path_factory):
    return feature_inputs.make(current_games()["deep-sea"], 3, tmp_path_factory.mktemp("inputs"))


@pytest.fixture(scope="module")
def probe(sizes):
    with probing(releases.CURRENT, sizes) as started:
        yield started


def test_the_inputs_differ_in_size(sizes):
    assert [(it.seats, it.matches) for it in sizes] == [(2, 1), (6, 3)]
    assert sizes.small.entries == sizes.small.data_set_entries < sizes.large.entries


@pytest.mark.parametrize("case", FEATURES + FIXED, ids=lambda case: case.name)
def test_a_case_passes_its_own_check_and_is_timed(probe, sizes, case):
    assert probe(case, sizes.large, 0) > 0


def test_a_wrong_result_ends_the_run(sizes, capfd):
    listing = next(case for case in FEATURES if case.name == "List: REST")
    with probing(releases.CURRENT, sizes) as probe, pytest.raises(BenchmarkError, match="List"):
        probe(listing, sizes.large._replace(matches=5), 0)
    assert "expected 5, and got 4" in capfd.readouterr().err


def test_a_row_gives_the_cost_of_an_entry_and_the_worst_against_release_1():
    small, large = (Input("g", 2, "", entries, "", 1, 1) for entries in (10, 1000))
    timings = {small: Timing(0.001, 0.008), large: Timing(0.02, 0.01)}
    row = feature_row(Case("Log", "REST", print, "entries"), [Sizes(small, large)], timings)
    assert row == ["Log", "REST", "1.0 / 20", "20 to 20 an entry", "0.50x, at worst 2.0x"]
