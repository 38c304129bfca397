import pytest

from tests.support.players import Player
from tests.support.sockets import Socket


@pytest.fixture
def socket(server):
    with Socket(server.port) as opened:
        yield opened


@pytest.fixture
def ada(server, request):
    return Player(server.api, f"ada {abs(hash(request.node.name))}")


@pytest.fixture
def bob(server, request):
    return Player(server.api, f"bob {abs(hash(request.node.name))}")
