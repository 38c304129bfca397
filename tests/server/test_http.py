"""What only a real web server can get wrong."""

import json
import socket
from http.client import HTTPResponse

import pytest

from tests.support.client import DOWN, bearer, ok, refusal

CHUNKED = b"POST /v1/matches HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"


@pytest.mark.parametrize(
    ("request_bytes", "status", "code"),
    [
        (b"hello\r\n\r\n", 400, "malformed_request"),
        (b"GET /v1/games HTTP/1.1\r\nbad header\r\n\r\n", 400, "malformed_request"),
        (b"GET /v1/games?%s HTTP/1.1\r\n\r\n" % (b"x" * 5000), 414, "too_large"),
        (b"GET /v1/games HTTP/1.1\r\nX: %s\r\n\r\n" % (b"x" * 9000), 431, "too_large"),
        (CHUNKED + b"zz\r\n", 400, "malformed_request"),
        (CHUNKED + b"ff\r\n{}", 400, "malformed_request"),
        (
            b"POST /v1/matches HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{}",
            400,
            "malformed_request",
        ),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_broken_http_gets_a_problem_document(server, request_bytes, status, code):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(request_bytes)
        connection.shutdown(socket.SHUT_WR)
        reply = HTTPResponse(connection)
        reply.begin()
        assert (reply.status, json.loads(reply.read())["code"]) == (status, code)
        assert reply.headers["Content-Type"] == "application/problem+json"


@pytest.mark.parametrize(
    ("content", "status"),
    [
        (b'{"move": {"type": "roll", "direction": "down"}, "seq": "0"}', 422),
        (b'{"move": {"type": "roll", "direction": "down"}, "seq": false}', 422),
        (b'{"move": {"type": "roll", "direction": "down"}, "extra": 1}', 422),
        (b'{"move": {"type": "roll", "direction": "down"}', 400),
        (b"[" * 60_000, 422),
        (b" " * 5_000_000, 413),
    ],
    ids=lambda value: ascii(value)[-20:],
)
def test_a_bad_body_gets_a_4xx_and_appends_nothing(server, content, status):
    table = server.api.create()
    reply = server.api.post(f"{table.path}/moves", content=content, headers=bearer(table.tokens[0]))
    assert (refusal(reply)[0], table.get()["seq"]) == (status, 0)


def test_a_chunked_body_is_read_whole_and_held_to_the_limit(server):
    table = server.api.create()

    def send(padding):
        chunks = iter([json.dumps({"move": DOWN}).encode(), b" " * padding])
        return server.api.post(
            f"{table.path}/moves", content=chunks, headers=bearer(table.tokens[0])
        )

    assert refusal(send(70_000)) == (413, "too_large")
    assert ok(send(60_000))["seq"] == 1


def test_a_header_meant_for_a_proxy_is_ignored(server):
    assert ok(server.api.get("/v1/games", headers={"SCRIPT_NAME": "/x"}))["games"]
