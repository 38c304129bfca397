"""Sockets that are slow, silent or greedy, on a real server with small limits."""

import json
import socket
from contextlib import ExitStack, suppress
from itertools import count

import pytest
from websockets.exceptions import InvalidStatus
from websockets.frames import Close, Frame, Opcode

from doubloon.services.following.kinds import MAX_ENTRIES_PER_PUSH, MAX_ENTRY_BYTES_PER_PUSH
from doubloon.store import connect
from tests.processes.support import LONG_SEQ, long_match, serve_with_small_limits
from tests.support.client import DOWN, GUEST, PASS, bearer, ok
from tests.support.metrics import metric_value
from tests.support.players import Player
from tests.support.sockets import Socket, handshake, text_frame
from tests.support.waiting import TIMEOUT_SECONDS, eventually

STREAMS = 10
# As in small_limits.py, which also allows 50 in all.
FOLLOWS_PER_SOCKET = 30
PONG = Frame(Opcode.PONG, b"").serialize(mask=True)
ADDRESSES = (f"192.0.2.{number}" for number in count(1))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    options = ["--max-streams", STREAMS, "--heartbeat-seconds", 0.2]
    with serve_with_small_limits(tmp_path_factory.mktemp("small_limits"), *options) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture(scope="module")
def long_table(server):
    return long_match(server)


@pytest.fixture(scope="module")
def tables(server):
    return [server.api.create() for _ in range(FOLLOWS_PER_SOCKET + 1)]


@pytest.fixture
def opened(server):
    """Closes a test's sockets, and waits until the server has too."""
    with ExitStack() as stack:
        yield stack
    await_open(server, 0)


@pytest.fixture
def open_from(server, opened):
    def open_from(address, credential=None):
        headers = {"X-Forwarded-For": address, **(bearer(credential) if credential else {})}
        return opened.enter_context(Socket(server.port, additional_headers=headers))

    return open_from


@pytest.fixture
def raw(server, opened):
    """An upgraded connection with a small receive buffer, which neither reads nor answers pings."""
    client = opened.enter_context(socket.socket())
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(TIMEOUT_SECONDS)
    client.connect(("127.0.0.1", server.port))
    client.sendall(handshake())
    assert client.recv(12) == b"HTTP/1.1 101"
    return client


def await_open(server, sockets):
    eventually(lambda: metric_value(server.api, "open_sockets") == sockets, f"{sockets} sockets")


def follows(tables, **fields):
    return [{"op": "follow", "match": table.id, **fields} for table in tables]


def outcomes(replies):
    return [it.get("problem", {}).get("limit", it["status"]) for it in replies]


@pytest.mark.parametrize("unread", ["pushes", "replies"])
def test_a_reader_that_never_reads_holds_up_nobody_and_is_dropped(
    server, raw, open_from, long_table, unread
):
    table, other = server.api.create(), open_from(next(ADDRESSES))
    other.ok("follow", match=table.id)
    requests = follows([long_table], after=-1, text=True) if unread == "pushes" else [{}] * 2000
    raw.sendall(b"".join(map(text_frame, [*follows([table]), *requests])))
    other.ok("move", match=table.id, token=table.tokens[0], move=DOWN)
    assert [other.push()["match"]["seq"] for _ in range(2)] == [0, 1]

    def is_dropped():
        # The pongs show that it is not for its silence.
        with suppress(ConnectionError):
            return raw.sendall(PONG)
        return True

    eventually(is_dropped, "the reader to be dropped")
    await_open(server, 1)
    ok(table.move(0, PASS))
    assert other.push()["entries"] == table.log()[2:]


def test_a_silent_client_is_closed_but_not_one_that_answers_pings(open_from, raw):
    quiet = open_from(next(ADDRESSES))
    raw.sendall(PONG)
    with raw.makefile("rb") as reader:
        received = reader.read()
    close = Close(1008, "No message or pong in 2.5 seconds.").serialize()
    ending = [Frame(Opcode.PING, b""), Frame(Opcode.CLOSE, close)]
    assert received.endswith(b"".join(it.serialize(mask=False) for it in ending))
    quiet.ok("unfollow", match="x")


def test_the_time_in_which_the_server_is_busy_is_not_the_clients_silence(server, open_from, tables):
    client = open_from(next(ADDRESSES))
    with connect(server.store_url) as redis:
        redis.client_pause(5000)
    # No ping goes out while the first waits for the store. The others share its timeout.
    replies = client.ask_together([*follows(tables[:3]), {"op": "unfollow", "match": "x"}])
    assert [it["status"] for it in replies] == [503, 503, 503, 200]
    client.ok("unfollow", match="x")


def test_a_long_catch_up_comes_in_parts_with_no_gap_or_repeat(open_from, long_table):
    client = open_from(next(ADDRESSES))
    client.ok("follow", match=long_table.id, after=-1)
    pushes = [client.push()]
    while pushes[-1].get("more"):
        pushes.append(client.push())
    assert [entry for push in pushes for entry in push["entries"]] == long_table.log()
    for push in pushes:
        assert push["match"]["seq"] == LONG_SEQ
        assert len(push["entries"]) <= MAX_ENTRIES_PER_PUSH
        size = sum(len(json.dumps(it, separators=(",", ":"))) for it in push["entries"])
        assert size <= MAX_ENTRY_BYTES_PER_PUSH


def test_a_request_is_answered_in_the_middle_of_a_catch_up(raw, long_table):
    raw.sendall(text_frame(follows([long_table], after=-1)[0]))
    received = b""
    while b'"push"' not in received:
        received += raw.recv(1024)
    # The server is now blocked in its first push, and finds these two once that has been read.
    raw.sendall(text_frame({"op": "unfollow", "id": "stop", "match": long_table.id}))
    raw.shutdown(socket.SHUT_WR)
    with raw.makefile("rb") as reader:
        received += reader.read()
    assert (received.count(b'"push"'), b'"id":"stop"' in received) == (1, True)


def test_one_address_cannot_take_every_socket_and_a_closed_one_frees_its_slot(server, open_from):
    def refusal(address):
        with pytest.raises(InvalidStatus) as refused:
            open_from(address)
        problem = json.loads(refused.value.response.body)
        return problem["status"], problem.get("limit")

    greedy, other = next(ADDRESSES), next(ADDRESSES)
    sockets = [open_from(greedy) for _ in range(8)]
    assert refusal(greedy) == (429, "streams_per_address")
    sockets += [open_from(other) for _ in range(2)]
    assert refusal(other) == (503, None)
    await_open(server, STREAMS)
    sockets[0].connection.close()
    sockets[1].connection.socket.shutdown(socket.SHUT_RDWR)
    await_open(server, STREAMS - 2)
    open_from(greedy).ok("unfollow", match="x")


def test_a_sockets_follows_are_limited_and_one_that_ends_frees_its_place(server, open_from, tables):
    client, (first, *others, last) = open_from(next(ADDRESSES)), tables
    ending = server.api.create()
    replies = client.ask_together(follows([first, *others, last, first]))
    assert outcomes(replies) == [*[200] * FOLLOWS_PER_SOCKET, "follows_per_socket", 200]
    client.ok("unfollow", match=first.id)
    client.ok("follow", match=ending.id)
    assert client.refusal("follow", match=last.id) == (429, "rate_limited")
    ok(ending.resign(0))
    eventually(lambda: client.push()["match"]["status"] == "finished")
    client.ok("follow", match=last.id)


def test_one_address_cannot_take_every_follow_and_closing_frees_them(
    server, opened, open_from, tables
):
    greedy = next(ADDRESSES)
    for _ in range(2):
        first, second, other = open_from(greedy), open_from(greedy), open_from(next(ADDRESSES))
        assert outcomes(first.ask_together(follows(tables[:30]))) == [200] * 30
        replies = second.ask_together(follows(tables[:11]))
        assert outcomes(replies) == [*[200] * 10, "follows_per_address"]
        replies = other.ask_together(follows(tables[:10]))
        assert outcomes(replies) == [*[200] * 8, *["follows_per_address"] * 2]
        replies = open_from(next(ADDRESSES)).ask_together(follows(tables[:3]))
        assert outcomes(replies) == [200, 200, 503]
        for client in (first, second, other):
            client.connection.socket.shutdown(socket.SHUT_RDWR)
        await_open(server, 1)
        opened.close()
        await_open(server, 0)


def test_follow_mine_ends_with_a_problem_at_the_limit_and_frees_its_places(
    server, open_from, tables
):
    ada = Player(server.api, "Ada")
    client = open_from(next(ADDRESSES), ada.key)
    client.ask_together(follows(tables[: FOLLOWS_PER_SOCKET - 1]))
    ada.create(GUEST, ada.seat)
    client.ok("follow_mine")
    client.pushes_so_far()
    ada.create(GUEST, ada.seat)
    push = client.push()
    assert (push["following"], push["problem"]["limit"]) == (None, "follows_per_socket")
    assert client.refusal("follow_mine") == (429, "rate_limited")
    client.ok("follow", match=tables[-1].id)
