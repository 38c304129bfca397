import time
from types import SimpleNamespace

import pytest

from doubloon_client import Client
from tests.support.processes import Server


@pytest.fixture(autouse=True)
def _nothing_of_the_developers(keys):
    """`keys`, for every test here."""


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    directory = tmp_path_factory.mktemp("bots")
    with Server(directory, "--web-workers", 1, "--no-rate-limit") as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def player(server, name):
    """A client of the player `name`, whose key `run` finds in its file."""
    with Client(server.url) as client:
        client.login(name)
        yield client
        client.withdraw()


@pytest.fixture
def rival(server, name):
    with Client(server.url) as client:
        client.login(f"Not {name}")
        yield client
        client.withdraw()


@pytest.fixture
def pauses(monkeypatch):
    """The seconds that the library sleeps for. They pass at once, on its clock alone."""
    slept = []
    clock = SimpleNamespace(
        sleep=slept.append, monotonic=lambda: time.monotonic() + sum(slept), time=time.time
    )
    for module in ("backoff", "connection", "loop"):
        monkeypatch.setattr(f"doubloon_client._{module}.time", clock)
    return slept
