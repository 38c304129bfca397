"""Tracks a web worker's client connections, so that slow clients can be timed out or evicted."""

import errno
import math
import socket
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from enum import Enum, auto
from typing import Any, TypeVar

import gevent
from gevent.monkey import get_original
from gunicorn.http import Request
from gunicorn.http.errors import LimitRequestHeaders

# The request line and all headers together. gunicorn limits only each line and their number.
MAX_HEAD_BYTES = 32 * 1024
BLOCK_BYTES = 64 * 1024
# The total size of the replies that are longer than one block and are still being sent.
MAX_UNSENT_BYTES = 128 * 1024 * 1024
TIME_SLICE_SECONDS = 0.01

Result = TypeVar("Result")


class Phase(Enum):
    IDLE = auto()
    """No byte of the next request has arrived."""
    HEAD = auto()
    """The request line and the headers are arriving."""
    APP = auto()
    """The app is handling the request. It applies its own timeout to the body."""
    REPLY = auto()
    """A block of the reply is being sent. Each block restarts the phase's timeout."""
    DRAIN = auto()
    """The part of the body that the app did not read is being discarded."""


class Connection:
    """Wraps a client's socket, and records when the worker is blocked on that client.

    gunicorn reads and writes through this wrapper as it would through the socket.
    """

    def __init__(self, client: socket.socket, connections: "Connections") -> None:
        self._socket = client
        self._connections = connections
        self._loop = gevent.get_hub().loop
        self._loop_time = self._running_since = 0.0
        self._head_bytes_left = MAX_HEAD_BYTES
        self._dropped = False
        self.request: Request | None = None
        """The latest request, once there has been one."""
        self.enter(Phase.IDLE)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._socket, name)

    def enter(self, phase: Phase) -> None:
        self.phase, self.since = phase, time.monotonic()

    @property
    def awaits_reply(self) -> bool:
        """Whether a request has begun, and no part of its reply has been sent."""
        return self.phase in (Phase.HEAD, Phase.APP)

    def recv(self, size: int, flags: int = 0) -> bytes:
        if flags:
            # A long poll peeks to detect a disconnect. That client is waiting, and is not slow.
            return self._socket.recv(size, flags)
        if self.phase in (Phase.IDLE, Phase.HEAD):
            return self._recv_head(size)
        return self._transfer(self._socket.recv, min(size, BLOCK_BYTES))

    def send(self, data: bytes) -> None:
        """Sends without starting the reply: gunicorn calls this only for `100 Continue`."""
        self._transfer(self._socket.sendall, data)

    def sendall(self, data: bytes) -> None:
        if len(data) > BLOCK_BYTES:
            self._connections.reserve_memory(self, len(data))
        try:
            for start in range(0, len(data), BLOCK_BYTES):
                self.enter(Phase.REPLY)
                self._transfer(self._send_block, data[start : start + BLOCK_BYTES])
        finally:
            self._connections.unsent.pop(self, None)

    def close(self) -> None:
        self._connections.remove(self)
        self._socket.close()

    def has_unread_data(self) -> bool:
        with suppress(OSError), self._raw_socket() as raw:
            return bool(raw.recv(1, socket.MSG_PEEK))
        return False

    def drop(self, reply: bytes = b"") -> None:
        """Sends `reply` if it can, and disconnects. Any greenlet may call this: it never blocks.

        The connection's own greenlet then fails at its current or next read or write.
        """
        self._dropped = True
        self._connections.remove(self)
        with suppress(OSError), self._raw_socket() as raw:
            with suppress(OSError):
                raw.send(reply)
            raw.shutdown(socket.SHUT_RDWR)
            # Closing a socket with unread data resets the connection, which may lose the reply.
            raw.recv(BLOCK_BYTES)

    @contextmanager
    def _raw_socket(self) -> Iterator[socket.socket]:
        """A non-blocking standard socket on the same file descriptor.

        gevent lets only one greenlet wait on a socket, and `dup` fails at the limit on open files.
        """
        raw = get_original("socket", "socket")(fileno=self._socket.fileno())
        try:
            yield raw
        finally:
            raw.detach()

    def _recv_head(self, size: int) -> bytes:
        if self.phase is Phase.IDLE:
            self._head_bytes_left = MAX_HEAD_BYTES
        if not self._head_bytes_left:
            raise LimitRequestHeaders(f"over {MAX_HEAD_BYTES} bytes in all")
        data = self._transfer(self._socket.recv, min(size, self._head_bytes_left))
        self._head_bytes_left -= len(data)
        if self.phase is Phase.IDLE:
            self.enter(Phase.HEAD)
        return data

    def _send_block(self, block: bytes) -> None:
        # One `send` nearly always does, and gevent's `sendall` makes a second system call.
        if (sent := self._socket.send(block)) < len(block):
            self._socket.sendall(block[sent:])

    def _transfer(self, operation: Callable[[Any], Result], argument: Any) -> Result:
        """Runs a read or a write, during which the connection may be timed out or evicted."""
        self._yield_after_time_slice()
        blocked = self._connections.blocked
        blocked[self] = None
        try:
            result = operation(argument)
        except OSError as error:
            if error.errno is None:
                # This is the app's timeout for the body, which the app handles.
                raise
            self._dropped = True
        finally:
            blocked.pop(self, None)
        if self._dropped:
            # gunicorn logs a traceback for most socket errors, but not for this one.
            raise ConnectionResetError(errno.ECONNRESET, "the client is gone")
        return result

    def _yield_after_time_slice(self) -> None:
        """gevent switches greenlets only when a socket blocks, which a fast client's never does."""
        # The loop's time changes only when the loop runs, that is, when this greenlet has yielded.
        loop_time = self._loop.now()
        if loop_time != self._loop_time:
            self._loop_time, self._running_since = loop_time, time.monotonic()
        elif time.monotonic() > self._running_since + TIME_SLICE_SECONDS:
            gevent.sleep(1e-6)


class Connections:
    """All of one worker's connections, with limits on their number and on their unsent replies."""

    def __init__(self, max_open: int) -> None:
        self._max_open = max_open
        self.open: set[Connection] = set()
        self.blocked: OrderedDict[Connection, None] = OrderedDict()
        """The connections that wait for their client to send or read, the longest wait first."""
        self.unsent: dict[Connection, int] = {}
        """The size of each large reply that is being sent."""

    def admit(self, new: Connection, refusal: Callable[[], bytes]) -> bool:
        """Adds a connection. At the limit, evicts the one that has been blocked longest.

        If none is blocked, drops the new one and returns False.
        """
        if len(self.open) >= self._max_open:
            evicted = next(iter(self.blocked), new)
            # Between two requests, a client would take a refusal for the reply to its next one.
            expects_reply = evicted.awaits_reply or evicted.request is None
            evicted.drop(refusal() if expects_reply else b"")
            if evicted is new:
                return False
        self.open.add(new)
        return True

    def remove(self, connection: Connection) -> None:
        self.open.discard(connection)
        self.blocked.pop(connection, None)
        self.unsent.pop(connection, None)

    def reserve_memory(self, connection: Connection, size: int) -> None:
        """Counts a reply as unsent. Over the limit, drops the readers that stalled first."""
        while self.unsent and sum(self.unsent.values()) + size > MAX_UNSENT_BYTES:
            min(self.unsent, key=lambda reader: reader.since).drop()
        self.unsent[connection] = size

    def timed_out(self, timeouts: Mapping[Phase, float]) -> list[Connection]:
        now = time.monotonic()
        return [
            connection
            for connection in self.blocked
            if now - connection.since > timeouts.get(connection.phase, math.inf)
            and not (connection.phase is Phase.IDLE and connection.has_unread_data())
        ]
