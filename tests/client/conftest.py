import time
from types import SimpleNamespace

import pytest

from doubloon_client import Client
from tests.client.support import GAME
from tests.support.processes import Server


@pytest.fixture(autouse=True)
def _isolate_from_the_developers_keys(keys):
    """Applies the `keys` fixture to every test here."""


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    directory = tmp_path_factory.mktemp("bots")
    options = ("--web-workers", 1, "--no-rate-limit", "--webhook-networks", "127.0.0.1")
    with Server(directory, *options) as running:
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
def sleeps(monkeypatch):
    """Records the library's sleeps, which return at once and only advance a fake clock."""
    slept = []
    clock = SimpleNamespace(
        sleep=slept.append, monotonic=lambda: time.monotonic() + sum(slept), time=time.time
    )
    for module in ("connection", "feed", "runner.outages", "runner.loop"):
        monkeypatch.setattr(f"doubloon_client.{module}.time", clock)
    return slept


@pytest.fixture
def cup(rival):
    """Creates a tournament that `rival` organises, and returns its id."""
    return lambda **terms: rival.create_tournament("Cup", GAME, "round-robin", **terms)["id"]
