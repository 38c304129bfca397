"""The requests of one connection, from the first to the last."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, cast

from gunicorn.http import errors, wsgi
from gunicorn.http.message import Request
from gunicorn.http.unreader import SocketUnreader

from doubloon.runtime import plain_http
from doubloon.runtime.connections import PIECE_BYTES, Connection, Phase
from doubloon.runtime.plain_http import PlainRequest

READ_BYTES = 8192

logger = logging.getLogger(__name__)


class Conversation:
    def __init__(self, worker: Any, connection: Connection, peer: Any, own_address: Any) -> None:
        self._worker = worker
        self._connection = connection
        self._peer = peer
        self._own_address = own_address
        self._unreader = SocketUnreader(cast(Any, connection), READ_BYTES)
        self._environ = {
            **worker.environ,
            "gunicorn.socket": connection,
            "REMOTE_ADDR": peer[0],
            "SERVER_NAME": own_address[0],
            "SERVER_PORT": str(own_address[1]),
        }

    def run(self) -> None:
        connection, unread = self._connection, b""
        with suppress(StopIteration, errors.NoMoreData):
            while data := unread or connection.recv(READ_BYTES):
                unread = self._serve(data)
                if connection.request.must_close:
                    return
                connection.enter(Phase.IDLE)

    def _serve(self, data: bytes) -> bytes:
        """Answers the request that `data` begins, and returns what has been read beyond it."""
        plain = plain_http.read(data, self._environ, self._unreader)
        if plain is None:
            return self._leave_to_gunicorn(data)
        request, environ, unread = plain
        self._begin(request)
        started: list[Any] = []
        # Flask has always started its response by the time it returns.
        body = self._worker.wsgi(environ, lambda *response: started.extend(response))
        status, headers = started
        if type(body) is list:
            # Only a JsonReply comes as a list, and its headers are all of our own making.
            self._connection.sendall(plain_http.reply(status, headers, body[0], request.must_close))
        else:
            self._stream(request, status, headers, body)
        return unread if request.body is None else self._drain(request)

    def _leave_to_gunicorn(self, data: bytes) -> bytes:
        self._unreader.unread(data)
        request = Request(self._worker.cfg, self._unreader, self._peer)
        self._begin(request)
        try:
            self._worker.handle_request(self._own_address, request, self._connection, self._peer)
        except StopIteration:
            request.force_close()
        return self._drain(request)

    def _begin(self, request: PlainRequest | Request) -> None:
        self._connection.request = request
        self._connection.enter(Phase.WORK)
        if not self._worker.alive:
            request.force_close()

    def _stream(self, request: Any, status: str, headers: Any, body: Iterable[bytes]) -> None:
        response = wsgi.Response(request, cast(Any, self._connection), self._worker.cfg)
        try:
            response.start_response(status, headers)
            for piece in body:
                response.write(piece)
            response.close()
        except Exception as error:
            if isinstance(error, OSError) or not response.headers_sent:
                raise
            # A refusal now would pass for more of this reply.
            logger.exception("the reply failed")
            self._connection.drop()
            request.force_close()
        finally:
            if hasattr(body, "close"):
                body.close()

    def _drain(self, request: Any) -> bytes:
        """A client that is still sending would get a reset in place of our reply."""
        self._connection.enter(Phase.DRAIN)
        body = request.body
        with suppress(OSError, errors.ParseException):
            while not body.failed and body.read(PIECE_BYTES):
                pass
        # After a body that has failed, where the next request starts is unknown.
        if body.failed or request.should_close():
            request.force_close()
        return self._unreader.take_buffered()


def shared_environ(cfg: Any) -> dict[str, Any]:
    """What is the same for all plain requests. The app makes no URLs, and so needs no scheme."""
    return {
        **wsgi.base_environ(cfg),
        "wsgi.multithread": True,
        "wsgi.url_scheme": "http",
        "SERVER_PROTOCOL": "HTTP/1.1",
        "SCRIPT_NAME": "",
    }
