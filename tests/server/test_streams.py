"""Event streams and waiting requests on a real server."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice

import pytest

from doubloon.store import connect, keys
from tests.support.client import AI, DOWN, GUEST, OPEN, PASS, frames, ok, refusal
from tests.support.processes import Server
from tests.support.waiting import eventually

# Longer than the client's timeout, so that a wait that fails to end early fails its test.
LONG_WAIT = 300


def entries(reply):
    return (json.loads(frame["data"]) for frame in frames(reply.iter_lines()) if "data" in frame)


def test_a_stream_follows_a_live_match_and_closes_after_its_last_entry(server):
    table = server.api.create(GUEST, AI)
    with table.stream() as reply, ThreadPoolExecutor() as pool:
        pool.submit(table.play_out)
        assert list(entries(reply)) == table.log()


def test_a_stream_cut_after_any_entry_resumes_with_no_gap_or_repeat(server):
    table = server.api.create(GUEST, AI)
    seen, resume = [], {}
    with ThreadPoolExecutor() as pool:
        pool.submit(table.play_out)
        while True:
            with table.stream(resume) as reply:
                if reply.status_code == 204:
                    break
                frame = next(frame for frame in frames(reply.iter_lines()) if "data" in frame)
            seen.append(json.loads(frame["data"]))
            resume = {"Last-Event-ID": frame["id"]}
    assert seen == table.log()


def test_an_idle_stream_sends_heartbeats_and_then_the_next_entry(server):
    table = server.api.create()
    with table.stream(after=0) as reply:
        stream = frames(reply.iter_lines())
        assert list(islice(stream, 3)) == [{"": "connected"}, {"": "heartbeat"}, {"": "heartbeat"}]
        ok(table.move(0, DOWN))
        assert next(frame for frame in stream if "data" in frame)["id"] == "1"


def test_each_web_worker_has_one_subscription_however_many_streams_are_open(server):
    with ExitStack() as streams, connect(server.store_url) as redis:
        for _ in range(20):
            streams.enter_context(server.api.create().stream())
        [(_, listening)] = redis.pubsub_numsub(keys.APPEND_CHANNEL)
        assert 1 <= listening <= 2
        # The quick worker may be subscribed to work notifications, and the deliverer to its own.
        assert len(redis.client_list("pubsub")) <= 4


def test_a_wait_ends_when_the_match_moves_on_at_ones_turn_or_at_the_end(server):
    table = server.api.create(GUEST, OPEN)
    with ThreadPoolExecutor() as pool:
        moved_on = pool.submit(table.get, after=0, wait=LONG_WAIT)
        ended = pool.submit(table.get, wait=LONG_WAIT)
        table.tokens[1] = ok(table.join())["token"]
        assert moved_on.result()["seq"] == 1
        my_turn = pool.submit(table.get, 1, wait=LONG_WAIT)
        ok(table.move(0, DOWN))
        ok(table.move(0, PASS))
        assert my_turn.result()["turn"] == 1
        ok(table.resign(1))
        assert ended.result()["status"] == "finished"


def test_a_move_that_waits_is_answered_at_ones_next_turn_with_all_that_happened(server):
    table = server.api.create(GUEST, AI, AI)
    assert ok(table.move(0, DOWN, {"wait": LONG_WAIT}))["seq"] == 1
    match = ok(table.move(0, PASS, {"wait": LONG_WAIT, "text": 1}))
    assert (match["turn"], match["entries"]) == (0, table.log()[2:])
    assert {entry["seat"] for entry in match["entries"]} == {0, 1, 2}
    assert len(match["texts"]) == len(match["entries"])


@pytest.fixture(scope="module")
def one_stream_server(tmp_path_factory):
    """Allows one stream or long poll, and sends no heartbeat that could reveal a disconnect."""
    options = ["--web-workers", 1, "--max-streams", 1, "--heartbeat-seconds", 300]
    with Server(tmp_path_factory.mktemp("one_stream_server"), *options) as running:
        yield running


@pytest.mark.parametrize(
    "target", ["/events HTTP/1.1\r\nAccept: text/event-stream", "?after=0&wait=300 HTTP/1.1"]
)
def test_a_stream_or_long_poll_frees_its_slot_when_its_client_disconnects(
    one_stream_server, target
):
    table = one_stream_server.api.create()

    def probe():
        return one_stream_server.api.get(table.path, params={"after": 9, "wait": 0.001})

    def taken():
        # A reader that arrives during a probe is refused, so each attempt opens a new one.
        reader = readers.enter_context(
            socket.create_connection(("127.0.0.1", one_stream_server.port))
        )
        reader.sendall(f"GET {table.path}{target}\r\nHost: x\r\n\r\n".encode())
        return probe().is_error

    with ExitStack() as readers:
        eventually(taken, "the slot to be taken")
        assert refusal(table.move(0, DOWN, {"wait": 1})) == (503, "unavailable")
        assert table.get()["seq"] == 0
    eventually(lambda: probe().is_success, "the slot to be freed")


def test_a_head_request_for_a_stream_takes_no_slot(one_stream_server):
    table = one_stream_server.api.create()
    for _ in range(2):
        reply = one_stream_server.api.head(
            f"{table.path}/events", headers={"Accept": "text/event-stream"}
        )
        assert reply.status_code == 200
