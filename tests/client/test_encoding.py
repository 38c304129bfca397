"""numpy's numbers and arrays work wherever Python's do."""

import numpy as np
import pytest

from doubloon_client import Client, play, run, verify
from tests.client.support import GAME, dive
from tests.support.client import AI, DOWN, GUEST


def with_numpy(value):
    if isinstance(value, dict):
        return {name: with_numpy(it) for name, it in value.items()}
    return np.array(value) if isinstance(value, list) else np.array(value)[()]


@pytest.mark.parametrize("game", ["vigo", "sunken-city"])
def test_play_takes_them_in_moves_and_as_the_seat(player, game):
    match, sent = player.create_match(game, [GUEST, AI], seed="numpy"), []

    def bot(position):
        move = position["legal_moves"][position["seq"] % len(position["legal_moves"])]
        sent.append({"match": match["id"], "move": with_numpy(move), "seq": position["seq"]})
        if len(sent) == 20:
            player.resign(match["id"], token=match["tokens"][0])
        return sent[-1]["move"]

    ended = play(bot, match["id"], seat=np.int64(0), token=match["tokens"][0], url=player.url)
    assert {type(it) for each in sent for it in each["move"].values()} - {np.str_}
    log, seat = player.log(match["id"]), np.int8(0)
    verify(ended, log, sent=sent[:9], unanswered=sent[9:], seat=seat, resigned=np.True_)


def test_run_takes_them_as_settings(server, name):
    numbers = with_numpy({"seats": 3, "matches": 2, "concurrency": 2, "fill_after": 0})
    matches = run(lambda it: with_numpy(dive(it)), GAME, name=name, url=server.url, **numbers)
    assert [len(it["seats"]) for it in matches] == [3, 3]


def test_the_client_takes_them_in_bodies_and_queries(server):
    with Client(server.url, patience=np.float32(1)) as client:
        terms = {"options": {"must_carry_to_turn": True}, "turn_seconds": 600}
        made = client.create_match(GAME, np.array([GUEST, GUEST]), **with_numpy(terms))
        assert terms.items() <= made.items()
        match_id, token = made["id"], made["tokens"][0]
        moved = client.move(match_id, DOWN, seq=np.uint8(0), wait=np.float32(0.5), token=token)
        item = {"match": match_id, "move": moved["legal_moves"][0], "seq": 1, "token": token}
        assert client.move_many([with_numpy(item)])[0]["seq"] == 2
        assert client.match(match_id, at=np.array(1))["hash"] == moved["hash"]


def test_any_other_value_is_refused_by_its_type():
    with Client("http://doubloon.test") as client, pytest.raises(TypeError, match="type set"):
        client.move("m", {"cards": {1, 2}}, seq=0)
