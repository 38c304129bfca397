"""A connection pool that is safe to use from threads, forked processes and copies of a client."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

import httpx

from doubloon_client.environment import default_transport

Transport = httpx.BaseTransport | Callable[[], httpx.BaseTransport]


class Pool:
    """Lends each request an httpx client that no other thread or process is using.

    Threads cannot share one httpx client: httpcore can mistake a quick reply to one thread for a
    disconnect, and close that connection. A request that is not safe to repeat would then fail.
    """

    def __init__(self, base_url: httpx.URL, transport: Transport | None) -> None:
        self._base_url, self._transport = base_url, transport
        self._pid, self._closed = os.getpid(), False
        self._idle = deque([self._new_client()])
        self.build_request = self._idle[0].build_request

    def send(self, request: httpx.Request, *, stream: bool = False) -> httpx.Response:
        with self._borrowed() as http:
            return http.send(request, stream=stream)

    def stream(
        self, request: httpx.Request, read: Callable[[httpx.Response], None]
    ) -> httpx.Response:
        """Returns the reply once `read` has taken its body."""
        with self._borrowed() as http, closing(http.send(request, stream=True)) as reply:
            read(reply)
        return reply

    def upgrade(self, request: httpx.Request) -> httpx.Response:
        """Returns a 101 unread, as reading would close its connection, or another reply read."""
        reply = self.send(request, stream=True)
        if reply.status_code != 101:
            with closing(reply):
                reply.read()
        return reply

    def close(self) -> None:
        self._closed = True
        for http in list(self._idle_clients()):
            http.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Pool, (self._base_url, self._transport)

    @contextmanager
    def _borrowed(self) -> Iterator[httpx.Client]:
        if self._closed:
            raise RuntimeError("The client has been closed.")
        idle = self._idle_clients()
        try:
            http = idle.pop()
        except IndexError:
            http = self._new_client()
        try:
            yield http
        finally:
            idle.append(http)
            if self._closed:
                self.close()

    def _idle_clients(self) -> deque[httpx.Client]:
        """This process's idle clients. A forked child must not use the sockets that it inherits."""
        if self._pid != os.getpid():
            self._idle = deque()
            self._pid = os.getpid()
        return self._idle

    def _new_client(self) -> httpx.Client:
        given = self._transport
        return httpx.Client(
            base_url=self._base_url,
            transport=given() if callable(given) else given or default_transport(self._base_url),
            # A transport instance is shared by all threads and processes, so it gets no keep-alive.
            headers={"Connection": "close"} if given and not callable(given) else None,
        )
