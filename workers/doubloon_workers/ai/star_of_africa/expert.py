"""The expert: picks the planner for the current stage of the game."""

from random import Random

from doubloon.games import Move
from doubloon.games.star_of_africa.rules import wins_at_home
from doubloon.games.star_of_africa.state import State
from doubloon_workers.ai.star_of_africa.casual import casual, is_searching
from doubloon_workers.ai.star_of_africa.diamond_search import SearchPlanner
from doubloon_workers.ai.star_of_africa.race import RacePlanner, VisaPlanner
from doubloon_workers.ai.star_of_africa.style import STYLE, Style


def expert(state: State, moves: list[Move], rng: Random, style: Style = STYLE) -> Move:
    assert state.turn is not None
    me = state.players[state.turn]
    # A robbery costs nothing, and `casual` picks the best one.
    if any(move["type"] == "rob" for move in moves):
        return casual(state, moves, rng)
    if wins_at_home(state, me):
        return RacePlanner(state).choose(moves)
    if not state.diamond_found:
        return SearchPlanner(state, style).choose(moves)
    if not state.options.robbing and "visa" in state.unturned:
        return VisaPlanner(state).choose(moves)
    if state.options.robbing and is_searching(state, me):
        return SearchPlanner(state, style).choose(moves)
    # The remaining cases: chasing the diamond's holder, a trip to Cape Town, or a lost race.
    return casual(state, moves, rng)
