import pytest

from doubloon_workers.arena.contest import PlayerResult
from doubloon_workers.arena.report import Tally


@pytest.mark.parametrize(
    ("wins", "matches", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611))],
)
def test_the_interval_is_wilsons(wins, matches, interval):
    assert Tally("", matches, wins).interval == pytest.approx(interval, abs=5e-5)


def test_ties_and_decisions_are_counted():
    tally = Tally("")
    tally.add(PlayerResult(0.5, 10, [0.001] * 98))
    tally.add(PlayerResult(1, 20, [0.0504, 0.3]))
    assert (tally.win_rate, tally.points) == (0.75, 30)
    assert [tally.milliseconds(share) for share in (0.5, 0.99, 1)] == [1, 50, 300]
