"""The legal moves. `decide` accepts exactly those that `legal_moves` lists."""

from doubloon.games.protocol import Move
from doubloon.games.sunken_city.lake import BIT, NEIGHBOURS, Area
from doubloon.games.sunken_city.placement import house_room, street_directions, street_room
from doubloon.games.sunken_city.state import State


def legal_moves(state: State) -> list[Move]:
    return [] if state.turn is None else _moves(state, state.turn, None)


def is_legal(state: State, seat: int, move: Move) -> bool:
    return move in _moves(state, seat, move["type"])


def _moves(state: State, seat: int, wanted: str | None) -> list[Move]:
    """The legal moves. If only one type is `wanted`, those of other types may be left out."""
    match state.budget.phase:
        case "card":
            return [{"type": "card", "card": card} for card in state.adventurers[seat].hand]
        case "place":
            return place_moves(state)
    optional = _walk_moves(state, seat) if wanted in (None, "step", "home", "token") else []
    if wanted in (None, "wake", "ghost"):
        optional += _ghost_moves(state)
    if wanted not in (None, "house", "street", "waste", "end"):
        return optional
    required = raise_moves(state)
    return required + optional if required else [*optional, {"type": "end"}]


def raise_moves(state: State) -> list[Move]:
    """The ways to spend a raise. The turn cannot end while there is one."""
    if not state.budget.raises:
        return []
    moves: list[Move] = []
    if not state.budget.house_raised and house_room(state):
        moves = [{"type": "house", "number": number} for number in state.supply_houses]
    if any(state.piles):
        streets = [{"type": "street", "dir": way} for way in street_directions(state)]
        moves += streets or [{"type": "waste"}]
    return moves


def place_moves(state: State) -> list[Move]:
    direction = state.budget.placing_street
    room = street_room(state)[direction] if direction else house_room(state)
    return [{"type": "place", "x": cell.x, "y": cell.y} for cell, bit in BIT.items() if room & bit]


def reachable_cells(state: State, seat: int) -> Area:
    """The cells next to an adventurer. A piece that covers any of them is one step away."""
    on = state.adventurers[seat].on
    return on.rim if on else BIT[state.setup.villages[seat].corner]


def _walk_moves(state: State, seat: int) -> list[Move]:
    adventurer = state.adventurers[seat]
    moves: list[Move] = []
    if state.budget.steps:
        near = reachable_cells(state, seat)
        for piece in state.pieces:
            if piece.area & near:
                moves.append({"type": "step", "x": piece.cell.x, "y": piece.cell.y})
        if adventurer.on and adventurer.on.area & BIT[state.setup.villages[seat].corner]:
            moves.append({"type": "home"})
    if adventurer.tokens:
        moves.append({"type": "token"})
    return moves


def _ghost_moves(state: State) -> list[Move]:
    if not state.budget.ghost_woken:
        return [{"type": "wake"}]
    if not state.budget.ghost_steps:
        return []
    return [{"type": "ghost", "dir": way} for way in NEIGHBOURS[state.ghost]]
