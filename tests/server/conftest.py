import pytest

from tests.support.processes import Server, store_binary


@pytest.fixture(scope="session", autouse=True)
def _fetch_the_store_first():
    """Or the first command to need it would report the download, amid what its test reads."""
    store_binary()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """`doubloon serve` with its embedded store and two web workers, for a whole file of tests."""
    with Server(tmp_path_factory.mktemp("server"), "--heartbeat-seconds", 0.2) as running:
        yield running
    assert "Traceback" not in running.output
