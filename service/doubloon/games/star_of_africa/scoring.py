"""The final ranking."""

from doubloon.games.protocol import Chance, Event
from doubloon.games.star_of_africa.board import steps_home
from doubloon.games.star_of_africa.state import State
from doubloon.games.toolkit import rank


def score(state: State, chance: Chance) -> list[Event]:
    ranking_keys = [_ranking_key(state, seat) for seat in range(len(state.players))]
    return [{"type": "players_ranked", "ranks": rank(ranking_keys)}]


def _ranking_key(state: State, seat: int) -> tuple[int, ...]:
    player = state.players[seat]
    nearness = -steps_home()[player.spot] if player.visa else 0
    return seat == state.winner, player.diamond, player.visa, nearness, player.money
