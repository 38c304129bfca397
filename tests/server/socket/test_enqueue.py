"""Tickets on the socket, alone and in batches, on a real server."""

import json
from contextlib import contextmanager

import pytest
from websockets.frames import Frame, Opcode

from tests.support.players import Player
from tests.support.processes import Server
from tests.support.sockets import Socket
from tests.support.waiting import eventually

TERMS = {"game": "deep-sea", "seats": 2}


@contextmanager
def player_with_socket(server, name):
    player = Player(server.api, name)
    with Socket(server.port, player.key) as socket:
        yield player, socket
    player.call("DELETE", "/v1/queue")


def together(socket, *changes):
    """Sends one request for each change to TERMS, all in one write. Returns the replies."""
    texts = [json.dumps({"op": "enqueue", **TERMS, **it}).encode() for it in changes]
    frames = [Frame(Opcode.TEXT, text).serialize(mask=True) for text in texts]
    socket.connection.socket.sendall(b"".join(frames))
    return [socket.reply() for _ in changes]


def test_a_ticket_is_the_routes_and_names_its_match_when_it_is_sent_again(server, name):
    terms = {"ticket": "t", "fill_after": 0}
    with player_with_socket(server, name) as (player, socket):
        socket.ok("enqueue", **TERMS, **terms)
        eventually(lambda: not player.tickets(), "the match")
        ticket = socket.ok("enqueue", **TERMS, **terms)["ticket"]
        assert (ticket, [ticket["match"]]) == (player.queue(**terms), player.history())


def test_each_ticket_of_a_batch_succeeds_or_fails_alone(server, name):
    with player_with_socket(server, name) as (player, socket):
        replies = together(
            socket,
            {"ticket": "a", "seats": 6},
            {"ticket": "b", "seats": 9},
            {"ticket": "a", "seats": 5},
            {"ticket": "c", "seats": "six"},
            {"ticket": "a", "seats": 6},
            {"ticket": "d", "seats": 6},
        )
        faults = [list(it.get("problem", {}).get("fields", ())) for it in replies]
        assert faults == [[], ["seats"], ["ticket"], ["seats"], [], []]
        assert (replies[0], player.tickets()) == (replies[4], ["a", "d"])


@pytest.mark.parametrize("rival_is_ai", [True, False])
def test_a_batch_gives_one_match_for_each_ticket(server, name, rival_is_ai):
    terms = {"game": "sunken-city", "fill_after": 0 if rival_is_ai else None}
    tickets = [terms | {"ticket": str(number)} for number in range(70)]
    with (
        player_with_socket(server, name) as (player, socket),
        player_with_socket(server, f"Not {name}") as (_, rivals),
    ):
        together(rivals, *([] if rival_is_ai else tickets))
        together(socket, *tickets)
        eventually(lambda: not player.tickets(), "the matches")
        named = sorted(it["ticket"]["match"] for it in together(socket, *tickets))
        assert (named, len(set(named))) == (player.turns(limit=1)["live"], 70)


def test_a_ticket_needs_a_players_key(server):
    with Socket(server.port) as socket:
        assert socket.refusal("enqueue", **TERMS) == (401, "unauthorized")


def test_only_new_tickets_count_against_the_rate(tmp_path):
    options = "--web-workers", 1, "--rate-limits", "matches_per_key=3/h"
    with Server(tmp_path, *options) as server, player_with_socket(server, "Ada") as (ada, socket):
        for _ in range(3):
            replies = together(socket, {"ticket": "a"}, {"seats": 9})
            assert [it["status"] for it in replies] == [200, 422]
        replies = together(socket, *({"ticket": it} for it in "bcd"))
        assert [it["status"] for it in replies] == [200, 200, 429]
        assert (replies[2]["problem"]["limit"], ada.tickets()) == ("matches_per_key", list("abc"))
