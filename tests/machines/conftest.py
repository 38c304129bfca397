import pytest

from doubloon.runtime.embedded_store.conda import fetch_program
from tests.machines.servers import Site

PROGRAMS = {"redis-7": ("redis-server", "7.*"), "valkey": ("valkey-server", ">=8")}


@pytest.fixture(scope="session", params=PROGRAMS)
def binary(request):
    return fetch_program(*PROGRAMS[request.param])


@pytest.fixture
def site(binary, tmp_path):
    with Site(binary, tmp_path) as running:
        yield running


@pytest.fixture(scope="module")
def shared_site(binary, tmp_path_factory):
    with Site(binary, tmp_path_factory.mktemp("site")) as running:
        yield running
