"""The casual player: goes as deep as the air allows, and then returns."""

from random import Random

from doubloon.games import Move
from doubloon.games.deep_sea.rules import free_spaces
from doubloon.games.deep_sea.state import Item, State, unrevealed_values
from doubloon_workers.ai.deep_sea.odds import AVERAGE_ROLL

# A diver who carries more than this barely moves.
MAX_ITEMS = 3
# Air held back for bad rolls. Each decision draws a value from this range, to vary the play.
AIR_RESERVE = (1, 4)
# Below this depth a chip is not yet worth the swim home.
WORTHWHILE_DEPTH = 9


def casual(state: State, moves: list[Move], rng: Random) -> Move:
    seat = state.turn
    assert seat is not None
    air = state.air - rng.randint(*AIR_RESERVE)
    if state.phase == "roll":
        go_on = not state.divers[seat].carrying and _can_go_deeper(state, seat, air)
        return {"type": "roll", "direction": "down" if go_on or _nothing_above(state) else "up"}
    if {"type": "take"} in moves:
        return {"type": "take" if _worth_taking(state, seat, air) else "pass"}
    return _drop_or_pass(state, seat)


def _nothing_above(state: State) -> bool:
    """Whether turning back now could only bring the diver home empty-handed."""
    assert state.turn is not None
    diver = state.divers[state.turn]
    return not diver.carrying and not any(state.path[: diver.position])


def _air_to_get_home(state: State, seat: int, load: int, extra_depth: int = 0) -> float:
    """Estimates the air that all divers use until this one is aboard, as rivals take items."""
    distance = len(free_spaces(state, seat, "up")) + extra_depth
    turns = distance / max(AVERAGE_ROLL - load, 0.4) + 0.5
    air = turns * load
    for other, rival in enumerate(state.divers):
        if other != seat and not rival.aboard:
            rival_load = len(rival.carrying) + 0.7
            rival_turns = turns
            if rival.direction == "up":
                rival_turns = min(turns, rival.position / max(AVERAGE_ROLL - rival_load, 0.4))
            air += rival_turns * rival_load
    return air


def _can_go_deeper(state: State, seat: int, air: int) -> bool:
    one_round = sum(len(diver.carrying) for diver in state.divers)
    return _air_to_get_home(state, seat, 1, AVERAGE_ROLL) + one_round < air


def _worth_taking(state: State, seat: int, air: int) -> bool:
    diver = state.divers[seat]
    load = len(diver.carrying)
    if diver.direction == "down" and not load:
        at_bottom = not free_spaces(state, seat, "down")
        good = diver.position >= WORTHWHILE_DEPTH and not _has_spare_air(state, seat, air)
        return at_bottom or good or not _can_go_deeper(state, seat, air)
    if not load and diver.position <= AVERAGE_ROLL:
        return True
    return load < MAX_ITEMS and _air_to_get_home(state, seat, load + 1) < air


def _has_spare_air(state: State, seat: int, air: int) -> bool:
    """Whether one more roll down would still leave air to bring two items home."""
    return _air_to_get_home(state, seat, 2, AVERAGE_ROLL) < air


def _drop_or_pass(state: State, seat: int) -> Move:
    carrying = state.divers[seat].carrying
    if len(carrying) > 1 and _air_to_get_home(state, seat, len(carrying)) > state.air + 2:
        cheapest = min(range(len(carrying)), key=lambda index: _worth(state, carrying[index]))
        return {"type": "drop", "item": cheapest}
    return {"type": "pass"}


def _worth(state: State, item: Item) -> float:
    pools = [unrevealed_values(state, level) for level in item]
    return sum(sum(pool) / len(pool) for pool in pools)
