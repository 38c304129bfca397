"""The web server's shutdown on SIGTERM, its log, and the rate limits that its workers share."""

import json
import socket
from contextlib import ExitStack
from http.client import HTTPResponse

from tests.support.client import DOWN, Api, ok
from tests.support.processes import Server
from tests.support.waiting import TIMEOUT_SECONDS, eventually

ACCESS = "access-key-that-stays-secret"
SECRET = b"credential-that-stays-secret"
MOVE = json.dumps({"move": DOWN}).encode()


def connected(server, opened, data):
    address = ("127.0.0.1", server.port)
    client = opened.enter_context(socket.create_connection(address, TIMEOUT_SECONDS))
    client.sendall(data)
    return client


def reply_on(client):
    reply = HTTPResponse(client)
    reply.begin()
    return reply.status, reply.read()


def move_in(table):
    return (
        f"POST {table.path}/moves HTTP/1.1\r\nHost: x\r\nContent-Length: {len(MOVE)}\r\n"
        f"Authorization: Bearer {table.tokens[0]}\r\n\r\n"
    ).encode() + MOVE


def test_sigterm_finishes_requests_ends_long_polls_and_leaves_nobody_hanging(tmp_path):
    with Server(tmp_path, "--ai-workers", 0) as server, ExitStack() as opened:
        watched, *tables = [server.api.create() for _ in range(4)]
        wait = f"GET {watched.path}?after=0&wait=300 HTTP/1.1\r\nHost: x\r\n\r\n".encode()
        follow = f"GET {watched.path}/events HTTP/1.1\r\nAccept: text/event-stream\r\n\r\n".encode()
        # The second wait gets more bytes below, so that its socket cannot signal the shutdown.
        waits = [connected(server, opened, wait), connected(server, opened, wait)]
        stream, idle = connected(server, opened, follow), connected(server, opened, b"")
        stream.recv(1, socket.MSG_PEEK)
        waits[1].sendall(b"G")
        cuts = dict(zip(tables, (20, -5, -5), strict=True))
        *late, never = [connected(server, opened, move_in(it)[:cut]) for it, cut in cuts.items()]

        server.process.terminate()
        assert [reply_on(client)[0] for client in waits] == [200, 200]
        assert reply_on(stream)[0] == 200
        assert idle.recv(1) == b""
        # These moves are still accepted, so the replies above came within the grace period.
        for client, table in zip(late, tables, strict=False):
            client.sendall(move_in(table)[cuts[table] :])
        assert [json.loads(reply_on(client)[1])["seq"] for client in late] == [1, 1]
        status, problem = reply_on(never)
        assert (status, json.loads(problem)["code"]) == (503, "unavailable")
        assert server.process.wait(TIMEOUT_SECONDS) == 0
        assert server.output.partition("Ctrl-C stops it.\n")[2] == ""


def test_workers_share_their_rates_and_log_as_json_without_credentials(tmp_path):
    options = ["--ai-workers", 0, "--log-level", "debug", "--access-key", ACCESS]
    options += ["--rate-limits", "players_per_address=1/h"]
    with Server(tmp_path, *options) as server, ExitStack() as opened:

        def register(name):
            with Api(server.url, headers={"X-Access-Key": ACCESS}) as api:
                return api.post("/v1/players", json={"name": name})

        for broken in (
            b"GET /?key=%s and more HTTP/1.1\r\n\r\n",
            b"%s\r\n\r\n",
            b"GET / HTTP/1.1\r\nAuthorization Bearer %s\r\n\r\n",
            b"GET / HTTP/1.1\r\nExpect: %s\r\n\r\n",
            b"GET / HTTP/1.1\r\nTransfer-Encoding: %s\r\n\r\n",
            b"POST /v1/audits HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n%s\r\n",
            b"POST /nowhere HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n%s\r\n",
            b"POST /v1/players HTTP/1.1\r\nX-Access-Key: \xff%s\r\n\r\n",
        ):
            assert reply_on(connected(server, opened, broken % SECRET))[0] in (
                400,
                403,
                404,
                417,
                501,
            )
        cut_off = connected(server, opened, b"GET / HTTP/1.1\r\nAuthorization: Bearer %s" % SECRET)
        cut_off.shutdown(socket.SHUT_WR)
        assert cut_off.recv(1) == b""
        assert not any(ACCESS in " ".join(child.cmdline()) for child in server.descendants())
        ok(register("Ada"))
        for worker in server.child("web").children():
            worker.kill()
        eventually(lambda: server.output.count("SIGKILL") == 2, "gunicorn's lines")
        assert register("Bo").json()["limit"] == "players_per_address"

    lines = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    assert [it["role"] for it in lines if "SIGKILL" in it["message"]] == ["web", "web"]
    assert "InvalidRequestLine" in [it.get("cause") for it in lines]
    assert ACCESS not in server.output
    assert SECRET.decode() not in server.output
