"""Which requests share their room."""

import pytest

from doubloon_workers.webhooks.lanes import SLOW_SECONDS, Lanes


@pytest.mark.parametrize("seconds", [0, SLOW_SECONDS])
def test_no_receivers_first_request_waits_behind_further_requests_to_another(seconds):
    lanes = Lanes()
    for player in ("busy", "quiet"):
        lanes.record(player, succeeded=True, seconds=seconds)
    further = lanes.choose("busy", is_first=False)
    assert further not in (None, lanes.choose("quiet", is_first=True))
