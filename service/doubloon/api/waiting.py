"""What long polls, event streams and sockets share: a slot each, and a way to sleep until woken."""

from typing import Any, Literal

import gevent
from flask import request
from gevent.event import Event

from doubloon.limits.slots import Slots
from doubloon.services.context import Context

# Well inside the time for which a player counts as present after a request.
PRESENCE_SECONDS = 15
_READ = 1

Kind = Literal["wait", "stream", "socket"]


class Waiters:
    """This process's open waiters. Their number is capped, to leave connections for others."""

    def __init__(self, size: int, per_address: bool) -> None:
        self.slots = Slots(size, "sockets, streams and waits", "streams_per_address", per_address)
        self.open: set[Waiter] = set()
        self.shutting_down = False

    def shut_down(self) -> None:
        """Makes every long poll answer, and every stream and socket end, those opened later too."""
        self.shutting_down = True
        for waiter in self.open:
            waiter.cancel()


class Waiter:
    """The current request, while it stays open. Making one can be refused. Close it after use."""

    def __init__(self, waiters: Waiters, ctx: Context, kind: Kind) -> None:
        waiters.slots.take(ctx.address)
        waiters.open.add(self)
        ctx.store.metrics.adjust_gauge(kind, 1)
        self.cancelled = waiters.shutting_down
        self.readable = False
        """Set when the client has sent something or disconnected. Its reader clears it."""
        self.client: Any = request.environ.get("gunicorn.socket")
        self._waiters = waiters
        self._ctx = ctx
        self._kind = kind
        self._woken = Event()
        self._wants_input = False
        self._io: Any = self.client and gevent.get_hub().loop.io(self.client.fileno(), _READ)

    def wake(self) -> None:
        self._woken.set()

    def forget_wake(self) -> None:
        """For a caller who is about to do whatever it has been woken for since its last sleep."""
        self._woken.clear()

    def cancel(self) -> None:
        self.cancelled = True
        self._woken.set()

    def sleep(self, seconds: float | None, *, until_readable: bool = True) -> bool:
        """Returns whether it was woken, now or since the last call, before the time was up."""
        self._wants_input = until_readable
        if until_readable and self._io and not self._io.active:
            self._io.start(self._on_readable)
        woken = self.cancelled or self._woken.wait(seconds)
        self._wants_input = False
        self._woken.clear()
        return woken

    def close(self) -> None:
        self._waiters.slots.release(self._ctx.address)
        self._waiters.open.remove(self)
        self._ctx.store.metrics.adjust_gauge(self._kind, -1)
        if self._io:
            self._io.close()

    def _on_readable(self) -> None:
        if self._wants_input:
            self.readable = True
            self._woken.set()
        else:
            # It is stopped only here, as starting it for each sleep would take a system call.
            self._io.stop()
