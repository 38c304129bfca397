"""Whatever the code under test does, it reaches only the test's own receivers."""

import asyncio
import socket
from contextlib import ExitStack

import pytest
from aiohttp.abc import AbstractResolver

from tests.support.receivers import Receiver


class Network(AbstractResolver):
    """A stand-in for the resolver, and for the step that connects a socket."""

    def __init__(self):
        self.names = {}
        self.ours = set()
        self.closed = False
        self.asked = []
        """The addresses that something tried to connect to."""

    async def resolve(self, host, port=0, family=socket.AF_INET):
        if host not in self.names:
            raise OSError(None, "Domain name not found")
        return [
            {"hostname": host, "host": it, "port": port, "proto": 0, "flags": 0}
            | {"family": socket.AF_INET6 if ":" in it else socket.AF_INET}
            for it in self.names[host]
        ]

    async def close(self):
        self.closed = True


@pytest.fixture(autouse=True)
def network(monkeypatch):
    network, connect = Network(), asyncio.SelectorEventLoop.sock_connect

    async def connect_to_ours_only(loop, sock, address):
        network.asked.append(address[0])
        if address[:2] not in network.ours:
            raise ConnectionRefusedError
        await connect(loop, sock, address)

    monkeypatch.setattr(asyncio.SelectorEventLoop, "sock_connect", connect_to_ours_only)
    monkeypatch.setattr(asyncio.SelectorEventLoop, "getaddrinfo", None)
    monkeypatch.setattr("aiohttp.AsyncResolver", lambda: network)
    monkeypatch.setattr("aiohttp.connector.DefaultResolver", None)
    return network


@pytest.fixture
def receiver(network):
    """A function that starts a receiver."""
    with ExitStack() as receivers:

        def start(*arguments, **options):
            started = receivers.enter_context(Receiver(*arguments, **options))
            network.ours.add(started.server_address)
            return started

        yield start
