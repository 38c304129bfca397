"""Sockets on servers that are stopped, watched, shared between instances, or lose their store."""

import json
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import psutil
import pytest

from doubloon.matches.players import player_id
from doubloon.store import connect, keys
from doubloon.store.log.cache import MAX_CACHED_MATCHES
from tests.support.client import DOWN, GUEST, PASS, Table, ok
from tests.support.metrics import metric_value
from tests.support.players import Player
from tests.support.processes import Server
from tests.support.sockets import Socket, text_frame
from tests.support.waiting import TIMEOUT_SECONDS, eventually

SECRET = "credential-that-stays-secret"


def test_sigterm_answers_the_moves_received_and_closes_with_1001(tmp_path):
    with Server(tmp_path, "--ai-workers", 0, "--web-workers", 1) as server, ExitStack() as opened:
        ada, table = Player(server.api, "Ada"), server.api.create()
        ada.queue()
        mover, idle = (opened.enter_context(Socket(server.port, ada.key)) for _ in range(2))
        idle.ok("follow_mine")
        mover.ok("follow", match=table.id)
        move = {"match": table.id, "token": table.tokens[0]}
        with connect(server.store_url) as redis:
            # The first move is then under way at the signal, and the second is still unread.
            redis.client_pause(1000 * TIMEOUT_SECONDS, all=False)
            mover.send("move", **move, move=DOWN)
            eventually(lambda: any(map(is_held_append, redis.client_list())), "the append")
            mover.send("move", **move, move=PASS)
            server.process.terminate()
            assert idle.close_code() == 1001
            redis.client_unpause()
        assert [mover.reply()["seq"] for _ in range(2)] == [1, 2]
        assert mover.close_code() == 1001
        assert server.process.wait(TIMEOUT_SECONDS) == 0
        assert server.output.partition("Ctrl-C stops it.\n")[2] == ""
    with Server(tmp_path, "--ai-workers", 0) as server, connect(server.store_url) as redis:
        assert Table(server.api, table.created).get()["seq"] == 2
        # She did not leave, so her ticket is not paused.
        assert redis.zscore(keys.PRESENT, player_id("Ada")) > 0


def is_held_append(client):
    """Only an append carries so many bytes of arguments."""
    return "b" in client["flags"] and int(client["argv-mem"]) > 1000


def test_messages_are_counted_and_logged_without_credentials(tmp_path):
    with Server(tmp_path, "--ai-workers", 0, "--log-level", "debug") as server:
        ada, table = Player(server.api, "Ada"), server.api.create()
        with Socket(server.port, SECRET) as socket:
            socket.ok("authenticate", key=ada.key)
            socket.ok("follow", match=table.id, token=table.tokens[1], only="turns")
            socket.ok("move", match=table.id, token=table.tokens[0], move=DOWN)
            bad = [
                {"op": "authenticate", "key": SECRET, "id": SECRET},
                {"op": "follow", "match": SECRET},
                {"op": "move", "match": table.id, "token": SECRET, SECRET: SECRET},
                {"op": SECRET},
                SECRET.encode(),
            ]
            assert [it["status"] for it in socket.ask_together(bad)] == [401, 404, 401, 422, 400]
            socket.connection.ping(SECRET)
            eventually(lambda: metric_value(server.api, "open_sockets") == 1, "the gauge")
            socket.connection.close(4000, SECRET)
        with Socket(server.port) as broken:
            broken.connection.socket.sendall(text_frame(SECRET.encode()) + SECRET.encode())
            assert broken.close_code() == 1002
        eventually(lambda: metric_value(server.api, "requests_total", status="101") == 2, "counts")
        eventually(lambda: metric_value(server.api, "open_sockets") == 0, "the gauge")
        for op, status in [("move", "200"), ("move", "401"), ("follow", "404"), ("other", "422")]:
            assert metric_value(server.api, "socket_requests_total", op=op, status=status) == 1
        assert metric_value(server.api, "moves_total") == 1
        assert metric_value(server.api, "request_seconds_count", route="/v1/socket") == 0
        shown = server.api.get("/metrics").text

    assert [it for it in (SECRET, ada.key, *table.tokens) if it in server.output + shown] == []
    request_id = socket.connection.response.headers["X-Request-Id"]
    lines = [json.loads(line) for line in server.output.splitlines() if request_id in line]
    assert [(it.get("op"), it["status"], it.get("code")) for it in lines[2:]] == [
        ("move", 200, None),
        ("authenticate", 401, "unauthorized"),
        ("follow", 404, "not_found"),
        ("move", 401, "unauthorized"),
        ("other", 422, "invalid_request"),
        ("other", 400, "malformed_json"),
        (None, 101, None),
    ]


def test_a_socket_outlives_a_killed_store_and_follows_a_match_into_the_archive(tmp_path):
    with Server(tmp_path, "--archive-after-days", 0) as server, ExitStack() as opened:
        ada = Player(server.api, "Ada")
        table = ada.create(GUEST, ada.seat)
        reader, mine = (opened.enter_context(Socket(server.port, ada.key)) for _ in range(2))
        reader.ok("follow", match=table.id, after=-1)
        mine.ok("follow_mine")
        move = {"match": table.id, "token": table.tokens[0], "move": DOWN, "seq": 0}
        supervisor = psutil.Process(server.process.pid)
        supervisor.suspend()
        try:
            server.child("store").kill()
            assert reader.refusal("move", **move) == (503, "unavailable")
            assert reader.refusal("follow", match=table.id) == (503, "unavailable")
            assert mine.refusal("follow_mine") == (503, "unavailable")
        finally:
            supervisor.resume()
        eventually(lambda: reader.ask("move", **move)["status"] == 200, "the store")
        eventually(lambda: server.api.get(table.path).is_success, "the store")
        ok(table.move(0, PASS))
        assert mine.push()["match"]["seq"] == 2
        ok(table.resign(0))
        assert mine.push()["match"]["status"] == "finished"
        assert reader.entries_until(3) == (log := table.log())

        with connect(server.store_url) as redis:
            eventually(lambda: not redis.exists(keys.log(table.id)), "the archiver")
        reader.ok("follow", match=table.id, after=0)
        assert reader.push() == {"push": "match", "match": table.get(), "entries": log[1:]}
        reader.ok("follow", match=table.id, token=table.tokens[0], only="turns")
        assert reader.push() == {"push": "match", "match": table.get()}
        assert reader.refusal("move", **move) == (409, "match_over")
    assert "Traceback" not in server.output


@pytest.fixture(scope="module")
def instances(real_store, tmp_path_factory):
    """Two instances on one database of a store, and a third on another."""
    options = ["--ai-workers", 0, "--web-workers", 1, "--no-rate-limit", "--allow-data-loss"]
    with ExitStack() as running:
        yield [
            running.enter_context(
                Server(
                    tmp_path_factory.mktemp("instance"),
                    *options,
                    DOUBLOON_REDIS_URL=f"{real_store.url}?db={database}",
                )
            )
            for database in (1, 1, 2)
        ]


def test_a_follow_resumes_on_another_instance_after_any_entry(instances):
    table, seen = instances[0].api.create(), []
    for number, (seat, move) in enumerate([(0, DOWN), (0, PASS), (1, DOWN), (1, PASS)]):
        here, there = instances[number % 2], instances[1 - number % 2]
        with Socket(here.port) as reader, Socket(there.port, table.tokens[seat]) as mover:
            reader.ok("follow", match=table.id, after=len(seen) - 1)
            seen += reader.entries_until(mover.ok("move", match=table.id, move=move)["seq"])
    assert seen == table.log()


def test_an_append_in_another_database_of_the_same_server_is_not_pushed(instances, real_store):
    ours, _, theirs = instances
    table = ours.api.create()
    with connect(ours.store_url) as redis:
        for key in (keys.log(table.id), keys.private(table.id)):
            assert redis.copy(key, key, destination_db=2)
    with Socket(ours.port) as reader, Socket(theirs.port) as twin:
        marker = ours.api.create()
        for socket, followed in [(reader, table), (reader, marker), (twin, table)]:
            socket.ok("follow", match=followed.id)
            socket.push()
        twin.ok("move", match=table.id, token=table.tokens[0], move=DOWN, nonce="theirs")
        # Notifications arrive in order, so this one's push comes after any for that move.
        ok(Table(instances[1].api, marker.created).move(0, DOWN))
        assert reader.push()["match"]["id"] == marker.id
        ok(table.move(0, DOWN, nonce="ours"))
        assert reader.push()["entries"] == table.log()[1:]
        assert [it["entries"][0]["nonce"] for it in twin.pushes_so_far()] == ["theirs"]


def test_one_socket_follows_more_matches_than_a_process_caches(instances):
    here, there, _ = instances
    body = json.dumps({"game": "deep-sea", "seats": [GUEST, GUEST]})
    # httpx would take longer than the server does.
    with closing(HTTPConnection("127.0.0.1", there.port, timeout=TIMEOUT_SECONDS)) as http:
        created = [
            http.request("POST", "/v1/matches", body) or json.load(http.getresponse())
            for _ in range(MAX_CACHED_MATCHES + 100)
        ]

    def for_each(op, seat, **fields):
        return [
            {"op": op, "match": it["id"], "token": it["tokens"][seat], **fields} for it in created
        ]

    with Socket(here.port) as reader, Socket(there.port) as mover:
        assert {it["seat"] for it in reader.ask_together(for_each("follow", 1, only="turns"))} == {
            1
        }
        for seq, move in enumerate((DOWN, PASS), 1):
            assert {it["seq"] for it in mover.ask_together(for_each("move", 0, move=move))} == {seq}
        pushed = [reader.push()["match"] for _ in created]
        assert {it["id"]: it["seq"] for it in pushed} == {it["id"]: 2 for it in created}
        assert reader.pushes_so_far() == []
