"""HTTP on the wire: malformed requests, framing, pipelining and keep-alive."""

import json
import re
import socket
import time
from http.client import HTTPResponse

import pytest

from tests.support.client import DOWN, bearer, ok, refusal
from tests.support.waiting import TIMEOUT_SECONDS

CHUNKED = b"POST /v1/matches HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
HEALTH = b"GET /healthz HTTP/1.1\r\n\r\n"
LAST = b"GET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n"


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
    ("headers", "status"),
    [
        (b"Content-Length: 2\r\nContent-Length: 2", 400),
        (b"Content-Length: 2\r\nTransfer-Encoding: chunked", 400),
        *(
            (b"Content-Length: " + length, 400)
            for length in (b"", b"+2", b"-1", b"2, 2", b"1_0", b"\xb2", b"0x2")
        ),
        (b"Content-Length : 2", 400),
        (b"Transfer-Encoding: gzip", 400),
        (b"Transfer-Encoding:", 501),
        (b"X: a\r\n Content-Length: 2", 400),
        (b"X: a\nContent-Length: 2", 400),
        (b"X: a\rContent-Length: 2", 400),
        (b"X: a\0", 400),
        (b": x", 400),
        (b"Expect: x", 417),
    ],
    ids=ascii,
)
def test_ambiguous_headers_are_refused_and_nothing_after_them_is_answered(server, headers, status):
    received = exchange(server, b"POST /v1/moves HTTP/1.1\r\n%s\r\n\r\n{}%s" % (headers, HEALTH))
    assert statuses_in(received) == [status]
    assert b'"code":"malformed_request"' in received


@pytest.mark.parametrize(
    "line",
    [b"get / HTTP/1.1", b"GET * HTTP/1.1", b"GET /\xe9 HTTP/1.1", b"GET / HTTP/1.1 "],
    ids=ascii,
)
def test_a_malformed_request_line_is_refused_after_a_good_request(server, line):
    assert statuses_in(exchange(server, HEALTH + line + b"\r\n\r\n" + HEALTH)) == [200, 400]


@pytest.mark.parametrize("path", [b"/v1/matches", b"/nowhere"], ids=["read", "unread"])
def test_nothing_is_answered_after_a_broken_chunk(server, path):
    broken = CHUNKED.replace(b"/v1/matches", path) + b"zz\r\n"
    assert statuses_in(exchange(server, broken + HEALTH)) == [404 if path == b"/nowhere" else 400]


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


def test_a_chunked_body_is_read_whole_up_to_the_limit(server):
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


def exchange(server, *pieces):
    """Sends the pieces and returns all that the server sends back, without dates and ids."""
    with socket.create_connection(("127.0.0.1", server.port), TIMEOUT_SECONDS) as connection:
        for piece in pieces:
            connection.sendall(piece)
            time.sleep(0.02)
        received = b"".join(iter(lambda: connection.recv(65536), b""))
    return re.sub(rb"(Date|X-Request-Id): [^\r]*", rb"\1", received)


def statuses_in(received):
    return [int(status) for status in re.findall(rb"HTTP/1.1 (\d+)", received)]


def test_requests_get_the_same_replies_whether_separate_pipelined_or_split(server):
    table = server.api.short_match()
    requests = [
        b"GET /v1/games HTTP/1.1\r\nHost: x\r\n\r\n",
        b"POST /nowhere HTTP/1.1\r\nContent-Length: 18\r\n\r\nGET / HTTP/1.1\r\n\r\n",
        b"HEAD /v1/games HTTP/1.1\r\n\r\n",
        CHUNKED + b"2\r\n{}\r\n0\r\n\r\n",
        b"POST /v1/moves HTTP/1.1\r\nContent-Length: 12\r\n\r\n" + b'{"moves":[]}',
        b"GET %s/events HTTP/1.1\r\nAccept: text/event-stream\r\n\r\n" % table.path.encode(),
        b"GET /docs/index.css HTTP/1.1\r\n\r\n",
        b"GET /v1/games HTTP/1.1\r\nConnection: close\r\n\r\n",
    ]
    replies = exchange(server, *requests)
    assert statuses_in(replies) == [200, 404, 200, 422, 200, 200, 200, 200]
    assert exchange(server, b"".join(requests)) == replies
    assert exchange(server, *(part for it in requests for part in (it[:-3], it[-3:]))) == replies


def test_a_reply_to_head_has_the_headers_of_a_reply_to_get_and_no_body(server):
    head, blank_line, body = exchange(server, LAST).partition(b"\r\n\r\n")
    assert b"Content-Length: %d\r\n" % len(body) in head
    assert exchange(server, LAST.replace(b"GET", b"HEAD")) == head + blank_line


def test_a_header_with_an_underscore_does_not_frame_a_body(server):
    first = b"POST /nowhere HTTP/1.1\r\nContent_Length: 5\r\n\r\n"
    assert statuses_in(exchange(server, first + LAST)) == [404, 200]


def test_a_connection_stays_open_for_longer_than_gunicorns_default_of_two_seconds(server):
    with socket.create_connection(("127.0.0.1", server.port), TIMEOUT_SECONDS) as connection:
        for pause in (0, 2.2):
            time.sleep(pause)
            connection.sendall(HEALTH)
            with HTTPResponse(connection) as reply:
                reply.begin()
                reply.read()
                assert (reply.status, reply.headers["Connection"]) == (200, "keep-alive")


@pytest.mark.parametrize(("header", "statuses"), [(b"close", [404]), (b"keep-alive", [404, 200])])
def test_a_client_can_finish_sending_a_large_body_that_the_app_ignores(server, header, statuses):
    head = b"POST /nowhere HTTP/1.1\r\nConnection: %s\r\nContent-Length: 9000000\r\n\r\n" % header
    following = LAST if header == b"keep-alive" else b""
    assert statuses_in(exchange(server, head, b" " * 9_000_000 + following)) == statuses


@pytest.mark.parametrize("last", [b"HTTP/1.1\r\nConnection: close", b"HTTP/1.0"])
def test_nothing_is_answered_after_a_connections_last_request(server, last):
    received = exchange(server, b"GET /healthz %s\r\n\r\nGET /healthz HTTP/1.1\r\n\r\n" % last)
    assert (received.count(b" 200 OK"), received.count(b"Connection: close")) == (1, 1)


def test_a_client_that_expects_it_is_told_to_continue(server):
    head = b"POST /v1/moves HTTP/1.1\r\nExpect: 100-continue\r\nConnection: close\r\n"
    received = exchange(server, head + b"Content-Length: 12\r\n\r\n", b'{"moves":[]}')
    assert received.startswith(b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK")
