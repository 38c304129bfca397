"""Clients that are slow, idle or greedy, on a real server with small limits."""

import gzip
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import pytest

from doubloon.store import connect, keys
from tests.processes.support import long_match, serve_with_small_limits
from tests.support.client import DOWN, SSE, Api, Table, ok, refusal
from tests.support.metrics import metric_value
from tests.support.waiting import TIMEOUT_SECONDS, eventually

# 224 open files leave room for 96 connections.
MORE_THAN_FIT = 200
STREAMS = 10
POST = b"POST %s HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n"
STREAM = "Host: x\r\nAccept: text/event-stream"
GAMES = b"GET /v1/games HTTP/1.1\r\nHost: x\r\n\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    directory = tmp_path_factory.mktemp("small_limits")
    with serve_with_small_limits(directory, "--max-streams", STREAMS) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def send(server):
    """A function that opens a connection with a small receive buffer, and sends bytes on it."""
    with ExitStack() as opened:

        def send(data):
            client = opened.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            client.settimeout(TIMEOUT_SECONDS)
            client.connect(("127.0.0.1", server.port))
            client.sendall(data)
            return client

        yield send


@pytest.fixture(scope="module")
def long_log(server):
    """A request for a log of 400 kB. Logs are served as stored, so its lines need not be valid."""
    table = server.api.create()
    with connect(server.store_url) as redis:
        for seq in range(1, 5):
            redis.xadd(keys.log(table.id), {"entry": "x" * 100_000}, f"{seq}-1")
    return f"GET {table.path}/log HTTP/1.1\r\nHost: x\r\n\r\n".encode()


def reply_on(client):
    reply = HTTPResponse(client)
    reply.begin()
    return reply


def problem_on(client):
    reply = reply_on(client)
    return reply.status, json.loads(reply.read())["code"]


def bytes_until_closed(client):
    count = 0
    with suppress(ConnectionError):
        while data := client.recv(65536):
            count += len(data)
    return count


def new_client_can_play(server):
    with Api(server.url) as api:
        return ok(api.create().move(0, DOWN))["seq"] == 1


@pytest.mark.parametrize(
    "sent",
    [b"", GAMES[:-5], GAMES, POST % (b"/v1/matches", 99) + b"{", POST % (b"/nowhere", 99)],
    ids=["silent", "slow headers", "idle keep-alive", "slow body", "unread body"],
)
def test_a_new_client_evicts_the_longest_stalled_one_but_never_a_stream(server, send, sent):
    with Api(server.url) as api, (table := api.create()).stream(after=0) as stream:
        first, *_ = [send(sent) for _ in range(MORE_THAN_FIT)]
        # New clients may be refused until the server has accepted and read all of those.
        eventually(lambda: reply_on(send(GAMES)).status == 200)
        assert new_client_can_play(server)
        bytes_until_closed(first)
        ok(table.move(0, DOWN))
        assert "id: 1" in stream.iter_lines()


def test_a_new_client_is_refused_at_once_when_no_client_is_stalled(server, send):
    with connect(server.store_url) as redis:
        redis.client_pause(1000)
    clients = [send(b"GET /v1/matches HTTP/1.1\r\nHost: x\r\n\r\n") for _ in range(MORE_THAN_FIT)]
    refused = [reply for reply in map(reply_on, clients) if reply.status == 503]
    assert {reply.headers["Retry-After"] for reply in refused} == {"1"}
    assert any(b"all the connections" in reply.read() for reply in refused)
    eventually(lambda: server.api.get("/v1/matches").is_success)


def test_headers_that_trickle_in_time_out(send):
    client = send(GAMES[:-2] + b"X: ")
    client.settimeout(0.1)

    def answered():
        with suppress(ConnectionError):
            client.send(b"x")
        with suppress(TimeoutError):
            return client.recv(4096)

    assert b"the headers took over 2 seconds" in eventually(answered)


def test_readers_that_never_read_hold_a_limited_amount_of_memory(server, send, long_log):
    readers = []
    for _ in range(4):
        readers.append(send(long_log))
        readers[-1].recv(1, socket.MSG_PEEK)
    assert len(reply_on(readers[-1]).read()) > 400_000
    assert bytes_until_closed(readers[0]) < 400_000


@pytest.mark.parametrize("of", ["a log", "a file"])
def test_a_reader_that_never_reads_holds_up_nobody_and_times_out(server, send, long_log, of):
    file = b"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n"
    reader, [worker] = send(long_log if of == "a log" else file), server.child("web").children()
    assert reader.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 200"
    assert new_client_can_play(server)
    eventually(lambda: reader.getsockname() not in [it.raddr for it in worker.net_connections()])
    assert bytes_until_closed(reader) < 400_000


def test_a_stream_that_is_never_read_frees_its_slot(server, send):
    table = long_match(server)
    reader = send(f"GET {table.path}/events?text=1 HTTP/1.1\r\n{STREAM}\r\n\r\n".encode())
    assert reader.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 200"
    assert (metric_value(server.api, "open_streams"), bool(new_client_can_play(server))) == (
        1,
        True,
    )
    eventually(lambda: metric_value(server.api, "open_streams") == 0, "its slot to be freed")


def test_a_long_audit_lets_a_later_request_pass(server, send):
    log = server.api.get(f"{server.api.short_match().path}/log").content
    compressed, [worker] = gzip.compress(log.rjust(30_000_000)), server.child("web").children()
    audit = (
        POST.replace(b"Host: x", b"X-Request-Id: first") % (b"/v1/audits", len(compressed))
        + compressed
    )
    # The suspended worker finds both requests waiting when it resumes, in this order.
    worker.suspend()
    try:
        clients = [send(audit), send(b"GET /v1/players/x HTTP/1.1\r\nX-Request-Id: second\r\n\r\n")]
    finally:
        worker.resume()
    assert [reply_on(client).status for client in clients] == [200, 404]
    assert server.output.index('"second"') < server.output.index('"first"')


def test_a_client_that_never_pauses_holds_up_nobody(server, send):
    """This client's socket never blocks, so gevent alone would never switch greenlets."""
    client = send(b"POST /nowhere HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n")
    with ThreadPoolExecutor() as pool:
        client.sendall(b"1\r\nx\r\n" * 10_000)
        playing = pool.submit(new_client_can_play, server)
        while not playing.done():
            client.sendall(b"1\r\nx\r\n" * 10_000)
    assert playing.result()


def test_slow_uploads_hold_up_no_small_audit_and_no_other_address(server, send):
    log = server.api.get(f"{server.api.short_match().path}/log").content
    for sent in [0] * 8 + [300_000] * 8:
        with suppress(ConnectionError):
            send(POST % (b"/v1/audits", 1_000_000) + b" " * sent)
    assert ok(server.api.post("/v1/audits", content=log))["valid"]
    elsewhere = {"X-Forwarded-For": "192.0.2.1"}
    assert ok(server.api.post("/v1/audits", content=log.ljust(10**6), headers=elsewhere))["valid"]


def test_one_address_cannot_take_every_stream(server):
    with Api(server.url) as api, ExitStack() as streams:
        table = Table(api, api.create().created)

        def open_from(address):
            return streams.enter_context(table.stream(SSE | {"X-Forwarded-For": address}))

        assert [open_from("192.0.2.1").status_code for _ in range(8)] == [200] * 8
        (refused := open_from("192.0.2.1")).read()
        assert refusal(refused) == (429, "rate_limited")
        assert refused.json()["limit"] == "streams_per_address"
        assert [open_from("192.0.2.2").status_code for _ in range(3)] == [200, 200, 503]


def head(*lines):
    return b"\r\n".join([b"GET /healthz HTTP/1.1", *lines, b"", b""])


def line_of(size):
    return b"GET /healthz?".ljust(size - len(" HTTP/1.1"), b"x") + b" HTTP/1.1\r\n\r\n"


def head_of(size):
    lines = [b"X: ".ljust(8000, b"x")] * 4
    return head(*lines, b"Y: ".ljust(size - len(head(*lines)) - 2, b"y"))


@pytest.mark.parametrize(
    ("request_of", "limit", "status"),
    [
        (line_of, 4094, 414),
        (lambda size: head(b"X: ".ljust(size - 2, b"x")), 8190, 431),
        (lambda count: head(*[b"X: x"] * count), 100, 431),
        (head_of, 32768, 431),
    ],
    ids=["request line", "header", "headers", "all together"],
)
def test_the_head_of_a_request_at_and_past_its_limits(send, request_of, limit, status):
    assert reply_on(send(request_of(limit))).status == 200
    assert problem_on(send(request_of(limit + 1))) == (status, "too_large")
