"""The route that upgrades to a WebSocket."""

from contextlib import closing, suppress

from flask import Response, request

from doubloon.api.headers import REQUEST_ID
from doubloon.api.operation import Operation, Routes
from doubloon.api.schemas import socket
from doubloon.api.socket.connection import handshake_reply
from doubloon.api.socket.session import Session
from doubloon.api.state import current_context
from doubloon.log_context import log_context
from doubloon.matches.refusals import Code
from doubloon.services.validation import invalid

routes = Routes("socket", "Follow matches and make moves over one WebSocket.")


@routes.serve(
    Operation(
        "GET",
        "/v1/socket",
        status=101,
        credentials="optional",
        errors=[Code.INVALID_REQUEST],
        messages={"request": socket.REQUEST, "reply": socket.REPLY, "push": socket.PUSH},
    )
)
def open_socket() -> Response:
    """Open a WebSocket

    Each message is JSON text. You send a `SocketRequest`, and get a `SocketReply` with its `id`. A
    `SocketPush` tells of a match that you follow. Rates, limits and retries are the routes'.
    """
    ctx = current_context()
    handshake = handshake_reply({REQUEST_ID: log_context.get()["request_id"]})
    if request.query_string:
        raise invalid({"query": ["Must be empty. Send a key in `authenticate`, never in the URL."]})
    with closing(Session(ctx)) as session, suppress(ConnectionError):
        session.run(handshake)
    # This is only for the request log: the connection is closed by now.
    return Response(status=101)
