import pytest

from tests.support.metrics import metric_value
from tests.support.processes import Server


def pytest_addoption(parser):
    parser.addoption("--seed", type=int, default=1, help="the seed of Schemathesis's cases")
    parser.addoption("--examples", type=int, default=30, help="random cases for each operation")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    # Many cases need a player or a tournament of their own.
    rates = "players_per_address=10000/h,tournaments_per_address=10000/h"
    options = "--webhook-networks", "127.0.0.1", "--rate-limits", rates
    with Server(tmp_path_factory.mktemp("server"), *options) as running:
        yield running
        assert metric_value(running.api, "webhook_attempts_total") == 0
    assert "Traceback" not in running.output
