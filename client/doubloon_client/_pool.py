"""Connections that threads can share."""

import ssl
from collections import deque
from functools import partial

import httpx

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Pool:
    """Lends each request an httpx client that no other thread is using.

    In a shared one, httpcore can take the quick reply to one thread for a hang-up, and close the
    connection under it. No retry mends that for a request that is not safe to repeat.
    """

    def __init__(self, address: httpx.URL, transport: httpx.BaseTransport | None) -> None:
        # A proxy from the environment cannot reach this machine's loopback.
        trust_env = address.host not in _LOOPBACK
        # Certificates are slow to load. Plain HTTP gets a context that trusts nobody.
        if address.scheme == "https" and transport is None:
            tls = httpx.create_ssl_context(trust_env=trust_env)
        else:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._new = partial(
            httpx.Client, base_url=address, transport=transport, trust_env=trust_env, verify=tls
        )
        self._all = [self._new()]
        self._free = deque(self._all)
        self.build_request = self._all[0].build_request

    def send(self, request: httpx.Request) -> httpx.Response:
        if self._all[0].is_closed:
            raise RuntimeError("The client has been closed.")
        try:
            http = self._free.pop()
        except IndexError:
            self._all.append(http := self._new())
        try:
            return http.send(request)
        finally:
            self._free.append(http)

    def close(self) -> None:
        for http in self._all:
            http.close()
