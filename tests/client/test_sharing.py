"""One `Client` in several threads and processes."""

import copy
import multiprocessing
import pickle
import time
from select import select

import pytest
from httpcore import HTTP11Connection
from httpcore._backends import sync

from doubloon_client import Client
from tests.client.support import GAME, Direct
from tests.support.client import GUEST
from tests.support.waiting import PATIENCE_SECONDS, at_once

every_transport = pytest.mark.parametrize(
    "transport", [lambda: None, Direct, lambda: Direct], ids=["default", "given", "factory"]
)


@pytest.fixture
def ports(monkeypatch):
    """The local port of each request's connection."""
    used, write = [], sync.SyncStream.write

    def recorded(stream, buffer, timeout=None):
        if buffer.startswith(b"GET"):
            used.append(stream.get_extra_info("client_addr")[1])
        write(stream, buffer, timeout)

    monkeypatch.setattr(sync.SyncStream, "write", recorded)
    return used


@every_transport
def test_threads_that_share_a_client_lose_no_reply(server, monkeypatch, transport):
    """Holds the window open in which httpcore takes another thread's reply for a hang-up."""

    def late(method):
        return lambda *args, **options: time.sleep(0.01) or method(*args, **options)

    monkeypatch.setattr(HTTP11Connection, "handle_request", late(HTTP11Connection.handle_request))
    monkeypatch.setattr(sync.SyncStream, "read", late(sync.SyncStream.read))
    monkeypatch.setattr(sync, "is_socket_readable", lambda it: any(select([it], [], [], 0.05)))
    with Client(server.url, patience=0, transport=transport()) as client:
        client.games()
        made = at_once([lambda: client.create_match(GAME, [GUEST, GUEST])["id"]] * 4)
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
        child.join(PATIENCE_SECONDS)
        assert child.exitcode == 0
        assert client.games()


@pytest.mark.parametrize("transport", [None, Direct])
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
