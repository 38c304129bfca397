"""The wrapper of a client's socket. tests/processes/test_slow_clients.py has its limits."""

import random

import gevent
import pytest
from gevent import socket

from doubloon.runtime.web.connections import BLOCK_BYTES, Connection, Connections
from tests.support.waiting import TIMEOUT_SECONDS


@pytest.mark.parametrize("size", [1, BLOCK_BYTES, 3 * BLOCK_BYTES + 1])
def test_a_reply_arrives_whole_through_a_send_buffer_that_is_smaller_than_a_block(size):
    reply = random.Random(size).randbytes(size)
    server, client = socket.socketpair()
    with server, client, client.makefile("rb") as received:
        server.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        reader = gevent.spawn(received.read)
        Connection(server, Connections(1)).sendall(reply)
        server.shutdown(socket.SHUT_WR)
        assert reader.get(timeout=TIMEOUT_SECONDS) == reply
