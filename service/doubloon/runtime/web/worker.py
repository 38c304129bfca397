"""gunicorn's gevent worker, extended so that no client can starve it or delay its shutdown.

The stock worker leaves new clients hanging when it is full, waits forever for a client to read,
and on shutdown waits out its whole grace period for idle connections. gunicorn still parses every
request, writes every reply of the app, and runs the keep-alive loop.
"""

import logging
import secrets
import time
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from functools import partial
from types import FrameType
from typing import Any

import gevent
from gevent.event import Event
from gevent.select import select
from gevent.server import StreamServer
from gunicorn.http import errors
from gunicorn.workers.ggevent import GeventWorker

from doubloon.runtime.process import tune_gc
from doubloon.runtime.web.connections import BLOCK_BYTES, Connection, Connections, Phase

GRACE_SECONDS = 5
CHECK_SECONDS = 1
SHUTDOWN_CHECK_SECONDS = 0.25
# The idle timeout is longer than that of common proxies, so that the proxy disconnects first.
TIMEOUTS = {Phase.IDLE: 75.0, Phase.HEAD: 10.0, Phase.REPLY: 30.0, Phase.DRAIN: 30.0}
SHUTDOWN_TIMEOUTS = {Phase.IDLE: SHUTDOWN_CHECK_SECONDS, Phase.REPLY: 2.0, Phase.DRAIN: 1.0}
MAX_ACCEPT = 16
OTHER_WORKERS_TIMEOUT_SECONDS = 2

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
    """The WebServer, which is gunicorn's application object and not the Flask app."""

    def init_process(self) -> None:
        self._connections = Connections(self.worker_connections)
        self._stopping = Event()
        super().init_process()

    def run(self) -> None:
        """Serves until SIGTERM. Unlike the stock method, keeps accepting when it is full."""
        tune_gc()
        (listener,) = self.sockets
        server = StreamServer(listener, partial(self.handle, listener))
        # Accepting one connection at a time spreads the clients over the workers.
        server.max_accept = 1 if self.cfg.workers > 1 else MAX_ACCEPT
        self._wait_for_other_workers()
        server.start()
        while self.alive:
            self.notify()
            self._stopping.wait(CHECK_SECONDS)
            self._drop_timed_out(TIMEOUTS)
        self._shut_down(server)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._stopping.set)

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        connection: Any = Connection(client, self._connections)
        if self._connections.admit(connection, partial(_refusal, 503, FULL, "no connection free")):
            super().handle(listener, connection, addr)

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> Any:
        sock.request = req
        sock.enter(Phase.APP)
        try:
            super().handle_request(listener_name, req, sock, addr)
        except StopIteration:
            # This is gunicorn's signal to close the connection, which must wait for the drain.
            req.force_close()
        _drain_body(req, sock)
        sock.enter(Phase.IDLE)

    def timeout_ctx(self) -> Any:
        """Turns off gunicorn's one timeout for idling and the head. TIMEOUTS has one for each."""
        return nullcontext()

    def handle_error(self, req: Any, client: Any, addr: Any, exc: BaseException) -> None:
        """Answers with a problem document.

        The stock method answers in HTML, and logs what was sent, which may hold a credential.
        """
        status = STATUSES.get(type(exc), 400 if isinstance(exc, errors.ParseException) else 500)
        if status == 500:
            logger.error("the request failed", exc_info=exc)
        client.drop(_refusal(status, str(exc), type(exc).__name__))

    def _wait_for_other_workers(self) -> None:
        """Keeps the first worker that loads from taking every queued client for good."""
        loaded, deadline = self.app.loaded, time.monotonic() + OTHER_WORKERS_TIMEOUT_SECONDS
        loaded[(self.age - 1) % len(loaded)] = True
        while self.alive and not all(loaded[:]) and time.monotonic() < deadline:
            gevent.sleep(0.002)

    def _drop_timed_out(self, timeouts: Mapping[Phase, float]) -> None:
        for connection in self._connections.timed_out(timeouts):
            if connection.phase is Phase.HEAD:
                message = f"the headers took over {timeouts[Phase.HEAD]:g} seconds."
                connection.drop(_refusal(400, message, "slow headers"))
            else:
                connection.drop()

    def _shut_down(self, server: Any) -> None:
        """Ends long polls, gives other requests the grace period, and refuses what is left."""
        deadline, connections = time.monotonic() + GRACE_SECONDS, self._connections
        for connection in connections.open:
            if connection.request and connection.phase is Phase.APP:
                connection.request.force_close()
        self.app.end_long_polls()
        # Clients in the listen backlog have connected and may have sent a request: serve them too.
        server.max_accept = MAX_ACCEPT
        while select([server.socket], [], [], 0)[0] and time.monotonic() < deadline:
            gevent.sleep(0.001)
        server.close()
        gevent.sleep(0.001)
        while connections.open and time.monotonic() < deadline:
            gevent.sleep(SHUTDOWN_CHECK_SECONDS)
            self._drop_timed_out(SHUTDOWN_TIMEOUTS)
        for connection in list(connections.open):
            connection.drop(_refusal(503, STOPPED, "stopped") if connection.awaits_reply else b"")
        self.app.flush_metrics()


def _drain_body(request: Any, connection: Connection) -> None:
    """Discards the unread body, or a client that is still sending would lose the reply to a reset.

    gunicorn does this only on a connection that stays open. After a body that failed to read, it
    closes the connection.
    """
    connection.enter(Phase.DRAIN)
    with suppress(OSError, errors.ParseException):
        while not request.body.failed and request.body.read(BLOCK_BYTES):
            pass


def _refusal(status: int, message: str, cause: str) -> bytes:
    """Logs a refusal and returns its HTTP reply. `cause` must hold nothing that the client sent."""
    # The app may be imported only after gevent has patched sockets and threads.
    from doubloon.api.problems import raw_problem

    request_id = secrets.token_hex(8)
    facts = {"request_id": request_id, "status": status, "cause": cause}
    logger.info("refused a connection", extra=facts)
    return raw_problem(status, message, request_id)
