import pytest

from tests.client.support import GAME, dive
from tests.support.client import GUEST
from tests.support.players import seat_of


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
