"""Connections to one server, which fail within seconds and never send a command twice."""

import time
from collections.abc import Callable
from queue import Empty
from select import POLLIN
from typing import Any, TypeVar

from gevent.monkey import get_original
from redis import (
    AuthenticationError,
    BlockingConnectionPool,
    Connection,
    Redis,
    ResponseError,
    SSLConnection,
    UnixDomainSocketConnection,
)
from redis import ConnectionError as RedisConnectionError
from redis.backoff import NoBackoff
from redis.connection import AbstractConnection
from redis.retry import Retry

from doubloon.redisclient.urls import Node, Target

TIMEOUT_SECONDS = 3
# With the timeout, this is how long a hung store can hold a request.
POOL_WAIT_SECONDS = 2
MOST_CONNECTIONS = 64
CACHE_SECONDS = 1
RECONNECT_SECONDS = 2

Answer = TypeVar("Answer")


_poll = get_original("select", "poll")


class _UnixConnection(UnixDomainSocketConnection):
    # redis-py reads this when connecting times out, as with a hung server's full backlog.
    port = None


class Pool(BlockingConnectionPool):
    """Once one connection has failed, the older ones are replaced before they are used.

    A server whose machine has restarted never closed them, so each would fail a request.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(MOST_CONNECTIONS, POOL_WAIT_SECONDS, **options)  # type: ignore[no-untyped-call]
        self._trusted: set[AbstractConnection] = set()
        self._served = 0
        self._answers: dict[AbstractConnection, dict[object, tuple[float, Any]]] = {}
        self._next_reconnect = 0.0

    def get_connection(self, *args: Any, **options: Any) -> Any:
        """Waits on while others are served, as a crowd of our own is no failure of the store."""
        while True:
            served = self._served
            try:
                return super().get_connection()  # type: ignore[no-untyped-call]
            except RedisConnectionError as error:
                if not isinstance(error.__context__, Empty) or self._served == served:
                    raise

    def ensure_connection(self, connection: Any) -> None:
        if connection not in self._trusted:
            connection.disconnect()
            self._trusted.add(connection)
        elif _is_open_and_quiet(connection):
            return
        self._answers[connection] = {}
        super().ensure_connection(connection)

    def cached(self, connection: Any, ask: Callable[[Any], Answer]) -> Answer:
        """What `ask` lately gave on this connection, as another may lead to another server."""
        answers, now = self._answers[connection], time.monotonic()
        if ask not in answers or now > answers[ask][0]:
            answers[ask] = now + CACHE_SECONDS, ask(connection)
        answer: Answer = answers[ask][1]
        return answer

    def reconnect_soon(self) -> None:
        """Replaces each connection before its next use, unless that was done just now."""
        if time.monotonic() > self._next_reconnect:
            self._next_reconnect = time.monotonic() + RECONNECT_SECONDS
            self._trusted.clear()

    def release(self, connection: Any) -> None:
        if connection.is_connected:
            self._served += 1
        else:
            self._trusted.clear()
        super().release(connection)  # type: ignore[no-untyped-call]


def _is_open_and_quiet(connection: Any) -> bool:
    """redis-py's own check would go through gevent's loop, and cost more than a command."""
    if (sock := connection._sock) is None:
        return False
    poll = _poll()
    poll.register(sock, POLLIN)
    return not poll.poll(0)


def connection_options(target: Target, node: Node | None, timeout: float) -> dict[str, Any]:
    """For the target's own servers. Without a node, for its Unix socket if it has one."""
    if target.socket_path:
        way: dict[str, Any] = {"connection_class": _UnixConnection, "path": target.socket_path}
    elif target.tls is None:
        way = {"connection_class": Connection}
    else:
        way = {"connection_class": SSLConnection, **target.tls}
    return {
        **way,
        **(node._asdict() if node else {}),
        **target.login,
        "db": target.db,
        "protocol": 2,
        # A lost reply may hide a done write.
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": timeout,
        "socket_connect_timeout": timeout,
        "redis_connect_func": log_in,
    }


def pool_for(target: Target, node: Node | None, timeout: float) -> Pool:
    return Pool(**connection_options(target, node, timeout))


def client_for(target: Target, node: Node | None, timeout: float) -> Redis:
    return Redis.from_pool(pool_for(target, node, timeout))


def log_in(connection: Any) -> None:
    try:
        connection.on_connect()
    except ResponseError as error:
        # A server that does not know a command quotes its arguments.
        if connection.password and "unknown command" in str(error):
            raise AuthenticationError("it does not know the command AUTH") from None
        raise


def facts(reply: list[Any]) -> dict[str, Any]:
    """Of a reply in which names and values alternate."""
    return {name.decode(): value for name, value in zip(reply[::2], reply[1::2], strict=True)}
