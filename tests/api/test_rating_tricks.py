"""Ways to farm a rating, tried through the API. tests/matches/test_ratings.py simulates more."""

import pytest

from tests.support.client import DOWN, PASS, TAKE, UP, ok
from tests.support.players import Player, move_every_seat, queued, ranked, table_of


def board(api):
    return {it["name"]: it for it in ok(api.get("/v1/games/deep-sea/leaderboard"))["players"]}


def level(api, name):
    return ok(api.get(f"/v1/players/ai:{name}"))["ratings"]["deep-sea"]


def against_random(player, work):
    player.queue(fill_after=0, fill_level="random")
    work()
    return table_of(player.history(status="playing")[0], player)


def play_weakly(table, player, work):
    """Takes the first chip and goes home, which beats `random` and little else."""
    seat = table.tokens.index(player.key)
    while (match := table.get())["status"] != "finished":
        if match["turn"] != seat:
            work()
            continue
        wanted = [UP, PASS] if match["state"]["divers"][seat]["carrying"] else [TAKE, DOWN]
        legal = match["legal_moves"]
        ok(table.move(seat, next((move for move in wanted if move in legal), legal[0])))


def test_a_weak_bot_that_plays_only_random_stays_under_casual(api, ada, work):
    for _ in range(12):
        play_weakly(against_random(ada, work), ada, work)
    work()
    farmer, casual = board(api)["Ada"], level(api, "casual")["rating"]
    assert (farmer["matches"], farmer["provisional"]) == (12, True)
    assert farmer["wins"] > 0
    assert farmer["rating"] < farmer["ceiling"] <= casual
    assert list(board(api)) == ["ai:random", "Ada"]


def test_new_accounts_that_resign_at_once_give_nothing(api, ada, work):
    for number in range(20):
        puppet = Player(api, f"Puppet {number}")
        table = queued(ada, puppet)
        ok(table.resign(table.tokens.index(puppet.key)))
    work()
    assert (board(api), ada.get("/v1/me")["record"]["matches"]) == ({}, 0)


def test_new_accounts_that_move_once_give_little(api, ada, work):
    for number in range(20):
        ranked(ada, Player(api, f"Puppet {number}"))
    work()
    farmer = board(api)["Ada"]
    assert (farmer["wins"], farmer["provisional"]) == (20, True)
    assert farmer["rating"] < 1700 < level(api, "random")["rating"]


@pytest.mark.parametrize("after_a_move", [False, True])
def test_resignations_do_not_lift_a_level(api, ada, work, after_a_move):
    pinned = level(api, "random")
    for _ in range(5):
        table = against_random(ada, work)
        if after_a_move:
            move_every_seat(table, work)
        ok(table.resign(table.tokens.index(ada.key)))
    work()
    assert level(api, "random") == pinned | dict.fromkeys(["matches", "wins"], 5 * after_a_move)
