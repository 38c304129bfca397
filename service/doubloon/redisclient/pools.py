"""Pools of connections to one server, which fail within seconds and never send a command twice."""

import time
from collections.abc import Callable
from queue import Empty
from typing import Any, TypeVar

import hiredis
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
# This plus TIMEOUT_SECONDS is how long a hung server can block a caller.
POOL_WAIT_SECONDS = 2
MAX_CONNECTIONS = 64
CACHE_SECONDS = 1
RECONNECT_SECONDS = 2

Result = TypeVar("Result")


class _UnixConnection(UnixDomainSocketConnection):
    # redis-py reads this when connecting times out, as with a hung server's full backlog.
    port = None


class _Packer:
    """Leaves the arguments' encoding to hiredis. redis-py's own loop costs a batched move 5%."""

    def pack(self, name: str | bytes, *args: Any) -> list[bytes]:
        # A command's name may be two words, such as SCRIPT LOAD.
        return [hiredis.pack_command((*name.split(), *args))]


class Pool(BlockingConnectionPool):
    """A pool that reconnects all its connections, each before its next use, once one has failed.

    If the server's machine has restarted, they still look open, and each would fail a command.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(MAX_CONNECTIONS, POOL_WAIT_SECONDS, **options)  # type: ignore[no-untyped-call]
        self._trusted: set[AbstractConnection] = set()
        self._served = 0
        self._cache: dict[AbstractConnection, dict[object, tuple[float, Any]]] = {}
        self._next_reconnect = 0.0

    def get_connection(self, *args: Any, **options: Any) -> Any:
        """Keeps waiting while other callers are served: a busy pool is not a failed server."""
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
            connection.register_connect_callback(self._clear_cache)
        super().ensure_connection(connection)

    def _clear_cache(self, connection: Any) -> None:
        self._cache[connection] = {}

    def cached(self, connection: Any, query: Callable[[Any], Result]) -> Result:
        """Returns `query(connection)`, cached for each connection, as their servers may differ."""
        cache, now = self._cache[connection], time.monotonic()
        if query not in cache or now > cache[query][0]:
            cache[query] = now + CACHE_SECONDS, query(connection)
        result: Result = cache[query][1]
        return result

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


def connection_options(target: Target, node: Node | None, timeout: float) -> dict[str, Any]:
    """Returns redis-py's options for `node`, or for the target's Unix socket if it has one."""
    if target.socket_path:
        endpoint: dict[str, Any] = {
            "connection_class": _UnixConnection,
            "path": target.socket_path,
        }
    elif target.tls is None:
        endpoint = {"connection_class": Connection}
    else:
        endpoint = {"connection_class": SSLConnection, **target.tls}
    return {
        **endpoint,
        **(node._asdict() if node else {}),
        **target.login,
        "db": target.db,
        "protocol": 2,
        # No retries: a command whose reply was lost may have been executed.
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": timeout,
        "socket_connect_timeout": timeout,
        "command_packer": _Packer(),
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
        # An "unknown command" error quotes the arguments, and so the password.
        if connection.password and "unknown command" in str(error):
            raise AuthenticationError("it does not know the command AUTH") from None
        raise


def pairs_to_dict(reply: list[Any]) -> dict[str, Any]:
    """Converts a reply in which names and values alternate."""
    return {name.decode(): value for name, value in zip(reply[::2], reply[1::2], strict=True)}
