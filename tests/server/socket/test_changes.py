"""What happens on an open socket when its matches or its player change in other ways than play."""

import pytest

from doubloon.matches.players import player_id
from doubloon.store import connect, keys
from doubloon.store.log import chunks
from tests.support.client import DOWN, GUEST, PASS, Table, ok
from tests.support.processes import run
from tests.support.sockets import Socket
from tests.support.waiting import eventually

UNAUTHORIZED = 401, "unauthorized"


def delete(server, *what):
    done = run("delete", *what, "--data-dir", server.data_dir, cwd=server.data_dir.parent)
    assert done.returncode == 0, done.stderr


def ended(socket):
    """The next push that ends a follow, as its match and its problem's code."""
    while (push := socket.push())["push"] != "problem":
        pass
    return push["following"], push["problem"]["code"]


def test_a_deleted_or_damaged_match_ends_its_own_follows_alone(server, socket, ada):
    deleted, damaged, kept = (ada.create(ada.seat, GUEST) for _ in range(3))
    socket.ok("authenticate", key=ada.key)
    socket.ok("follow_mine")
    socket.ok("follow", match=deleted.id)
    socket.ok("follow", match=damaged.id, only="turns")
    socket.pushes_so_far()

    delete(server, "match", deleted.id)
    assert [ended(socket), ended(socket)] == [(deleted.id, "not_found")] * 2
    with connect(server.store_url) as redis:
        redis.xadd(keys.log(damaged.id), {"entry": b"{}"}, "1-1")
    assert socket.refusal("move", match=damaged.id, move=DOWN) == (500, "internal_error")
    assert [ended(socket), ended(socket)] == [(damaged.id, "internal_error")] * 2
    assert socket.refusal("follow", match=deleted.id) == (404, "not_found")
    assert socket.refusal("follow", match=damaged.id) == (500, "internal_error")

    socket.ok("move", match=kept.id, move=DOWN)
    assert socket.pushes_so_far() == [{"push": "match", "match": kept.get()}]


@pytest.mark.parametrize(("line", "text"), [(b'{"seq', False), (b'{"seq', True), (b"{}", True)])
def test_an_old_entry_that_is_damaged_ends_the_follow_that_needs_it(server, socket, line, text):
    damaged, kept = server.api.create(), server.api.create()
    socket.ok("move", match=damaged.id, token=damaged.tokens[0], move=DOWN)
    with connect(server.store_url) as redis:
        _, (last_id, last) = redis.xrange(keys.log(damaged.id))
        redis.delete(keys.log(damaged.id))
        redis.xadd(keys.log(damaged.id), {"entry": line}, "0-1")
        redis.xadd(keys.log(damaged.id), last, last_id)
    socket.ok("follow", match=damaged.id, after=-1, text=text)
    assert ended(socket) == (damaged.id, "internal_error")
    socket.ok("follow", match=kept.id)
    assert socket.push()["match"] == kept.get()


def test_a_compacted_match_and_its_fork_are_followed_from_any_entry(server, socket):
    table = server.api.short_match()
    with connect(server.store_url) as redis:
        eventually(lambda: redis.xrange(keys.log(table.id), chunks.stream_id(0)), "its compaction")
    body = {"at": 2, "seats": [GUEST, GUEST]}
    fork = Table(server.api, ok(server.api.post(f"{table.path}/forks", json=body)))
    for followed in (table, fork):
        log = followed.log()
        for after in range(-1, len(log)):
            socket.ok("follow", match=followed.id, after=after, text=True)
            page = ok(server.api.get(f"{followed.path}/events?after={after}&text=1"))
            push = socket.push()
            assert (push["entries"], push["texts"]) == (log[after + 1 :], page["texts"])
    assert socket.refusal("move", match=fork.id, token=table.tokens[1], move=DOWN) == UNAUTHORIZED
    socket.ok("move", match=fork.id, token=fork.tokens[1], move=DOWN)
    assert socket.push()["entries"] == fork.log()[-1:]


def test_a_token_from_joining_stops_working_with_its_players_key(server, ada):
    table = server.api.create(ada.seat, GUEST)
    token = ok(ada.post(f"{table.path}/join"))["token"]
    with Socket(server.port, token) as turns, Socket(server.port, ada.key) as entries:
        turns.ok("follow", match=table.id, only="turns")
        entries.ok("follow", match=table.id)
        assert turns.push()["match"]["turn"] == entries.push()["match"]["turn"] == 0
        table.tokens[0] = ok(ada.post("/v1/me/key"))["key"]
        for socket in (turns, entries):
            assert socket.refusal("move", match=table.id, move=DOWN) == UNAUTHORIZED
            assert socket.refusal("follow", match=table.id) == UNAUTHORIZED
        ok(table.move(0, DOWN))
        assert ended(turns) == (table.id, "unauthorized")
        # Anybody may read a match.
        assert entries.push()["entries"] == table.log()[-1:]
        assert turns.ok("move", match=table.id, token=table.tokens[0], move=PASS)["seq"] == 3


def test_a_deleted_players_key_stops_working(server, ada):
    table = ada.create(ada.seat, GUEST, GUEST)
    with Socket(server.port, ada.key) as socket:
        socket.ok("follow_mine")
        delete(server, "player", ada.name)
        assert ended(socket) == (None, "unauthorized")
        assert socket.refusal("move", match=table.id, move=DOWN) == UNAUTHORIZED
        assert socket.refusal("authenticate", key=ada.key) == UNAUTHORIZED


def test_follow_mine_keeps_a_player_in_the_queue_until_the_socket_closes(server, ada, bob):
    ada.queue("vigo")
    with connect(server.store_url) as redis:

        def present_until():
            return redis.zscore(keys.PRESENT, player_id(ada.name))

        with Socket(server.port, ada.key) as socket:
            socket.ok("follow_mine")
            at_first = present_until()
            eventually(lambda: present_until() > at_first, "a renewal")
        eventually(lambda: present_until() == 0, "her absence")
    assert bob.queue("vigo")["match"] is None
    with Socket(server.port, ada.key) as socket:
        socket.ok("follow_mine")
        [match_id] = eventually(lambda: bob.turns()["live"], "the pairing")
        ok(bob.post(f"/v1/matches/{match_id}/resign"))
        assert socket.push()["match"]["id"] == match_id
