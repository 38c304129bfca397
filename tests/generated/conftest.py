import pytest

from tests.support.processes import Server

pytest.register_assert_rewrite("tests.generated.reports")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), "--webhook-networks", "127.0.0.1") as running:
        yield running
    assert "Traceback" not in running.output
