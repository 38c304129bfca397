"""gunicorn's gevent worker, changed so that no client can starve it or keep it from stopping.

The stock worker leaves newcomers hanging when it is full, waits without end for a client to read,
and waits out its whole grace for every idle connection.
"""

import errno
import logging
import secrets
import time
from collections.abc import Mapping
from functools import partial
from types import FrameType
from typing import Any

import gevent
from gevent.event import Event
from gevent.select import select
from gevent.server import StreamServer
from gunicorn.http import errors
from gunicorn.workers.ggevent import GeventWorker

from doubloon.runtime.connections import Connection, Connections, Phase
from doubloon.runtime.conversation import Conversation, shared_environ
from doubloon.runtime.process import tune_gc

GRACE_SECONDS = 5
SWEEP_SECONDS = 1
STOPPING_SWEEP_SECONDS = 0.25
# Idle for longer than the usual proxies are, so that they hang up first.
PATIENCE = {Phase.IDLE: 75.0, Phase.HEAD: 10.0, Phase.REPLY: 30.0, Phase.DRAIN: 30.0}
STOPPING_PATIENCE = {Phase.IDLE: STOPPING_SWEEP_SECONDS, Phase.REPLY: 2.0, Phase.DRAIN: 1.0}
ACCEPTS_AT_ONCE = 16
LATE_WORKER_SECONDS = 2
CLIENT_GONE = (errno.EPIPE, errno.ECONNRESET, errno.ENOTCONN)

STATUSES = {
    errors.LimitRequestLine: 414,
    errors.ExpectationFailed: 417,
    errors.LimitRequestHeaders: 431,
    errors.UnsupportedTransferCoding: 501,
    errors.InvalidResponseHeader: 500,
    errors.InvalidResponseHeaderName: 500,
}
FULL = "The server has all the connections it can hold. Nothing was done. Try again."
STOPPED = "The server stopped before it could answer. Send the request again."

logger = logging.getLogger(__name__)


class Worker(GeventWorker):
    app: Any
    """The WebServer."""

    def init_process(self) -> None:
        self._connections = Connections(self.worker_connections)
        self._stopping = Event()
        super().init_process()

    def run(self) -> None:
        tune_gc()
        self.environ = shared_environ(self.cfg)
        (listener,) = self.sockets
        server = StreamServer(listener, partial(self.handle, listener))
        # One at a time spreads the clients over the workers.
        server.max_accept = 1 if self.cfg.workers > 1 else ACCEPTS_AT_ONCE
        self._await_the_others()
        server.start()
        while self.alive:
            self.notify()
            self._stopping.wait(SWEEP_SECONDS)
            self._sweep(PATIENCE)
        self._wind_down(server)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._stopping.set)

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        connection = Connection(client, self._connections)
        try:
            if self._connections.admit(connection, _no_room):
                client.setblocking(True)
                Conversation(self, connection, addr, listener.getsockname()).run()
        except OSError as error:
            if error.errno not in CLIENT_GONE:
                logger.exception("the connection failed")
        except BaseException as error:  # noqa: BLE001
            self.handle_error(None, connection, addr, error)
        finally:
            self._connections.forget(connection)
            client.close()

    def handle_error(self, req: Any, client: Any, addr: Any, exc: BaseException) -> None:
        """The stock one answers in HTML, and logs what was sent, which may hold a credential."""
        status = STATUSES.get(type(exc), 400 if isinstance(exc, errors.ParseException) else 500)
        if status == 500:
            logger.error("the request failed", exc_info=exc)
        client.drop(_refusal(status, str(exc), type(exc).__name__))

    def _await_the_others(self) -> None:
        """Or the first to load would take all the clients that wait, and keep them."""
        loaded, deadline = self.app.loaded, time.monotonic() + LATE_WORKER_SECONDS
        loaded[(self.age - 1) % len(loaded)] = True
        while self.alive and not all(loaded[:]) and time.monotonic() < deadline:
            gevent.sleep(0.002)

    def _sweep(self, patience: Mapping[Phase, float]) -> None:
        for late in self._connections.overdue(patience):
            if late.phase is Phase.HEAD:
                why = f"the headers took over {patience[Phase.HEAD]:g} seconds."
                late.drop(_refusal(400, why, "slow headers"))
            else:
                late.drop()

    def _wind_down(self, server: Any) -> None:
        deadline, connections = time.monotonic() + GRACE_SECONDS, self._connections
        for connection in connections.open:
            if connection.phase is Phase.WORK:
                connection.request.force_close()
        self.app.end_holds()
        # Whoever the kernel has let in believes that we have their request.
        server.max_accept = ACCEPTS_AT_ONCE
        while select([server.socket], [], [], 0)[0] and time.monotonic() < deadline:
            gevent.sleep(0.001)
        server.close()
        gevent.sleep(0.001)
        while connections.open and time.monotonic() < deadline:
            gevent.sleep(STOPPING_SWEEP_SECONDS)
            self._sweep(STOPPING_PATIENCE)
        for late in list(connections.open):
            late.drop(_refusal(503, STOPPED, "stopped") if late.owed_a_reply else b"")
        self.app.finish()


def _no_room() -> bytes:
    return _refusal(503, FULL, "no connection free")


def _refusal(status: int, message: str, cause: str) -> bytes:
    """`cause` is for the log, and so has nothing that the client sent."""
    # Only once the worker has patched sockets and threads.
    from doubloon.api.problems import raw_problem

    request_id = secrets.token_hex(8)
    facts = {"request_id": request_id, "status": status, "cause": cause}
    logger.info("refused a connection", extra=facts)
    return raw_problem(status, message, request_id)
