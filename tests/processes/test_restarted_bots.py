"""Bots that play on while their server stops and starts again."""

import logging
import signal
from contextlib import ExitStack

import pytest

from doubloon_client import Client, play, run
from tests.client.support import GAME, dive, player_moves
from tests.support.client import AI, GUEST
from tests.support.processes import Server, alive, free_port
from tests.support.waiting import eventually

pytestmark = pytest.mark.usefixtures("keys")


def logged_positions(client, matches):
    ids = [match["id"] for match in matches]
    return sorted((it, move["seq"] - 1) for it in ids for move in player_moves(client.log(it)))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("runner", ["run", "play"])
def test_each_move_is_chosen_once_and_made_once(tmp_path, name, caplog, runner, number):
    caplog.set_level(logging.INFO, "doubloon_client")
    port, asked = free_port(), []
    with ExitStack() as servers:
        first = servers.enter_context(Server(tmp_path, port=port))

        def bot(match):
            asked.append((match["id"], match["seq"]))
            if len(asked) == 5:
                children = first.descendants()
                first.stop(number)
                eventually(lambda: not any(map(alive, children)), "the end of the server")
                servers.enter_context(Server(tmp_path, port=port))
            return dive(match)

        client = servers.enter_context(Client(first.url))
        if runner == "run":
            settings = {"matches": 8, "concurrency": 8, "fill_after": 0}
            finished = run(bot, GAME, name=name, url=first.url, **settings)
        else:
            made = client.create_match(GAME, [GUEST, AI])
            finished = [play(bot, made["id"], seat=0, token=made["tokens"][0], url=first.url)]
        assert sorted(asked) == logged_positions(client, finished)
    assert "Trying again" in caplog.text
    assert caplog.text.count("Log verified") == len(finished)


def test_a_run_plays_on_through_a_crash_of_the_store(tmp_path, name, caplog):
    caplog.set_level(logging.INFO, "doubloon_client")
    asked = []

    def bot(match):
        asked.append((match["id"], match["seq"]))
        if len(asked) == 20:
            server.child("store").kill()
        return dive(match)

    with Server(tmp_path) as server, Client(server.url) as client:
        finished = run(bot, GAME, name=name, url=server.url, matches=8, concurrency=8, fill_after=0)
        assert sorted(asked) == logged_positions(client, finished)
    assert caplog.text.count("Log verified") == 8
