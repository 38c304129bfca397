"""Connections that threads, forked processes and copies of a client never share."""

import os
import ssl
from collections import deque
from collections.abc import Callable
from typing import Any

import httpx

Transport = httpx.BaseTransport | Callable[[], httpx.BaseTransport]

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Pool:
    """Lends each request an httpx client that no other thread or process is using.

    In a shared one, httpcore can take the quick reply to one thread for a hang-up, and close the
    connection under it. No retry mends that for a request that is not safe to repeat.
    """

    def __init__(self, address: httpx.URL, transport: Transport | None) -> None:
        self._address, self._transport = address, transport
        # A proxy from the environment cannot reach this machine's loopback.
        self._trust_env = address.host not in _LOOPBACK
        # Certificates are slow to load. Plain HTTP gets a context that trusts nobody.
        if address.scheme == "https" and transport is None:
            self._tls = httpx.create_ssl_context(trust_env=self._trust_env)
        else:
            self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._pid, self._closed = os.getpid(), False
        self._idle = deque([self._new()])
        self.build_request = self._idle[0].build_request

    def send(self, request: httpx.Request) -> httpx.Response:
        if self._closed:
            raise RuntimeError("The client has been closed.")
        idle = self._own_idle()
        try:
            http = idle.pop()
        except IndexError:
            http = self._new()
        try:
            return http.send(request)
        finally:
            idle.append(http)
            if self._closed:
                self.close()

    def close(self) -> None:
        self._closed = True
        for http in list(self._own_idle()):
            http.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Pool, (self._address, self._transport)

    def _own_idle(self) -> deque[httpx.Client]:
        """A forked child inherits its parent's sockets, and must not read from them."""
        if self._pid != os.getpid():
            self._idle = deque()
            self._pid = os.getpid()
        return self._idle

    def _new(self) -> httpx.Client:
        given = self._transport
        return httpx.Client(
            base_url=self._address,
            transport=given() if callable(given) else given,
            # One transport serves every thread and process, so it must keep no idle connection.
            headers={"Connection": "close"} if given and not callable(given) else None,
            trust_env=self._trust_env,
            verify=self._tls,
        )
