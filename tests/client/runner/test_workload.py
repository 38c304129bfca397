from types import SimpleNamespace

import pytest

from doubloon_client.runner.progress import Progress
from doubloon_client.runner.workload import Workload


class FakeActiveMatches(dict):
    """One rated match, and one that the bot was invited to."""

    rated_count = 1

    def __missing__(self, match_id):
        return SimpleNamespace(record=SimpleNamespace(invited=match_id == "invited"))


@pytest.mark.parametrize(
    ("thinking", "left", "order"),
    [
        (1, 40, ["invited", "rated"]),
        (1, 30, ["rated", "invited"]),
        (25, 50, ["rated", "invited"]),
        (40, 60, ["rated"]),
    ],
)
def test_a_short_clock_gets_only_the_time_that_a_rated_match_can_spare(thinking, left, order):
    workload = Workload(FakeActiveMatches(), Progress(1, queue=True), 1)
    workload.record_turn(thinking, 60)
    due = [
        {"id": "invited", "rated": False, "turn_seconds": 1, "deadline": 1000},
        {"id": "rated", "rated": True, "turn_seconds": 60, "deadline": 1000 * left},
    ]
    assert [match["id"] for match in workload.by_urgency(due)] == order
