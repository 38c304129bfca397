"""What every game's board must do."""

import pytest

from doubloon.games import current_games
from tests.support.client import AI, GUEST

every_game = pytest.mark.parametrize("game", current_games().values(), ids=lambda game: game.id)


@every_game
def test_a_match_is_played_to_its_end_by_clicks_on_the_board(api, screen, game):
    table = api.create(GUEST, *[AI] * (game.min_seats - 1), game=game.id, seed="clicks")
    clicked = screen.sit(table).play_out()
    assert table.get()["status"] == "finished"
    assert clicked == [entry["command"] for entry in table.log() if entry["seat"] == 0]
