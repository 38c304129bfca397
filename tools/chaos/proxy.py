"""A TCP proxy on loopback that can cut a connection in the middle of a reply."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import cast

LOOPBACK = "127.0.0.1"

Upstream = Callable[[], int | Path | None]
"""Gives a port on loopback or a Unix socket, or None while nothing of ours listens."""


class Proxy:
    def __init__(self, upstream: Upstream, rng: Random) -> None:
        self.upstream = upstream
        self.port = 0
        self.doomed: dict[bytes, Callable[[], None]] = {}
        """The next reply to a request with one of these in it is cut, and its function called."""
        self.ends: set[_End] = set()
        self._rng = rng

    async def open(self) -> None:
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(lambda: _Caller(self), LOOPBACK, 0, backlog=1024)
        self.port = self._server.sockets[0].getsockname()[1]

    def close(self) -> None:
        self._server.close()
        for end in list(self.ends):
            end.transport.abort()

    def surviving(self, request: bytes, reply: bytes) -> bytes:
        for mark in self.doomed:
            if mark in request:
                self.doomed.pop(mark)()
                return reply[: self._rng.randrange(len(reply))]
        return reply


class _End(asyncio.Protocol):
    def __init__(self, proxy: Proxy) -> None:
        self.proxy = proxy
        self.other: _End | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.proxy.ends.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.proxy.ends.discard(self)
        if self.other:
            self.other.transport.close()

    def pass_on(self, data: bytes) -> None:
        if self.other and not self.other.transport.is_closing():
            self.other.transport.write(data)


class _Caller(_End):
    request = b""
    """The latest, which a stream or a subscription goes on answering."""
    answered = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._connecting = asyncio.create_task(self._connect())

    def data_received(self, data: bytes) -> None:
        self.request = data if self.answered else self.request + data
        self.answered = False
        self.pass_on(data)

    async def _connect(self) -> None:
        loop, address = asyncio.get_running_loop(), self.proxy.upstream()
        try:
            if address is None:
                raise ConnectionRefusedError
            if isinstance(address, Path):
                _, self.other = await loop.create_unix_connection(self._server, str(address))
            else:
                _, self.other = await loop.create_connection(self._server, LOOPBACK, address)
        except OSError:
            self.transport.close()
        else:
            self.pass_on(self.request)
            if self.transport.is_closing():
                self.other.transport.close()

    def _server(self) -> "_Server":
        return _Server(self)


class _Server(_End):
    def __init__(self, caller: _Caller) -> None:
        super().__init__(caller.proxy)
        self.other = self._caller = caller

    def data_received(self, data: bytes) -> None:
        self._caller.answered = True
        surviving = self.proxy.surviving(self._caller.request, data)
        self.pass_on(surviving)
        if len(surviving) < len(data):
            self.transport.close()
