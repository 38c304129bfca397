"""One `Client` in several threads and processes."""

import copy
import multiprocessing
import pickle
import time
from select import select

import httpcore
import httpx
import pytest

from doubloon_client import Client
from tests.client.support import GAME
from tests.support.client import GUEST
from tests.support.waiting import TIMEOUT_SECONDS, concurrently

every_transport = pytest.mark.parametrize(
    "transport",
    [lambda: None, httpx.HTTPTransport, lambda: httpx.HTTPTransport],
    ids=["default", "given", "factory"],
)


@pytest.fixture
def ports(monkeypatch):
    """The local port of each request's connection."""
    used, handle = [], httpx.HTTPTransport.handle_request

    def record_port(transport, request):
        reply = handle(transport, request)
        used.append(reply.extensions["network_stream"].get_extra_info("client_addr")[1])
        return reply

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", record_port)
    return used


class SlowStream(httpcore.NetworkStream):
    """Reads late, and takes its time to say whether the socket is readable."""

    def __init__(self, stream):
        self._stream = stream

    def read(self, max_bytes, timeout=None):
        time.sleep(0.01)
        return self._stream.read(max_bytes, timeout)

    def write(self, buffer, timeout=None):
        self._stream.write(buffer, timeout)

    def close(self):
        self._stream.close()

    def get_extra_info(self, info):
        if info == "is_readable":
            return any(select([self._stream.get_extra_info("socket")], [], [], 0.05))
        return self._stream.get_extra_info(info)


@every_transport
def test_threads_that_share_a_client_lose_no_reply(server, monkeypatch, transport):
    """Widens the race in which httpcore mistakes another thread's reply for a disconnect."""
    connect, handle = httpcore.SyncBackend.connect_tcp, httpcore.HTTP11Connection.handle_request

    def connect_slow_stream(*args, **options):
        return SlowStream(connect(*args, **options))

    def handle_late(connection, request):
        time.sleep(0.01)
        return handle(connection, request)

    monkeypatch.setattr(httpcore.SyncBackend, "connect_tcp", connect_slow_stream)
    monkeypatch.setattr(httpcore.HTTP11Connection, "handle_request", handle_late)
    with Client(server.url, patience=0, transport=transport()) as client:
        client.games()
        made = concurrently([lambda: client.create_match(GAME, [GUEST, GUEST])["id"]] * 4)
    assert len(set(made)) == 4
    with pytest.raises(RuntimeError, match="closed"):
        client.games()


@every_transport
def test_a_forked_child_leaves_its_parents_connection_alone(server, ports, transport):
    def in_the_child():
        client.games()
        client.close()
        assert ports[1] != ports[0]

    with Client(server.url, patience=0, transport=transport()) as client:
        client.games()
        child = multiprocessing.get_context("fork").Process(target=in_the_child)
        child.start()
        child.join(TIMEOUT_SECONDS)
        assert child.exitcode == 0
        assert client.games()


@pytest.mark.parametrize("transport", [None, httpx.HTTPTransport])
def test_a_connection_is_used_again(server, ports, transport):
    with Client(server.url, transport=transport) as client:
        client.games()
        client.games()
    assert ports[0] == ports[1]


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_is_the_same_player_on_a_connection_of_its_own(player, name, ports, copied):
    with copied(player) as twin:
        assert twin.me()["name"] == name
    assert player.me()["name"] == name
    assert ports[0] != ports[1]
