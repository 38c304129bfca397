from concurrent.futures import ThreadPoolExecutor

import pytest

from doubloon_client import run
from tests.client.support import GAME, dive
from tests.support.client import GUEST
from tests.support.players import seat_of
from tests.support.waiting import eventually


@pytest.fixture
def short_match(player, name):
    """Creates a match that ends as soon as the bot is asked for a move. Returns its id and bot."""

    def make():
        match = player.create_match(GAME, [seat_of(name), GUEST])

        def bot(position):
            player.resign(match["id"], token=match["tokens"][1])
            return dive(position)

        return match["id"], bot

    return make


@pytest.fixture
def background(player, name, rival):
    """Starts `run` in a thread. Cancelling `rival`'s tournaments after the test ends it."""
    with ThreadPoolExecutor() as pool:
        defaults = {"name": name, "url": player.url}
        yield lambda bot=dive, **settings: pool.submit(run, bot, GAME, **defaults | settings)
        for it in rival.own_tournaments():
            if it["status"] != "finished":
                rival.cancel_tournament(it["id"])


@pytest.fixture
def duel(player, rival, cup):
    """Starts a tournament of the player and `rival`, who is played by hand. Returns its id."""

    def start(**terms):
        cup_id = cup(**terms)
        for entrant in (player, rival):
            entrant.enter_tournament(cup_id)
        return rival.start_tournament(cup_id)["id"]

    return start


@pytest.fixture
def joined(player, rival):
    """Waits until the bot has joined a tournament's match that `rival` has not, and returns it."""

    def find():
        live = player.turns()["live"]
        return next((it["id"] for it in rival.invitations() if it["id"] in live), None)

    return lambda: eventually(find)
