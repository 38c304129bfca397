"""Walking: finding treasures in houses and saving them in the village."""

from doubloon.games.protocol import Chance, Event, IllegalMoveError, Move
from doubloon.games.sunken_city.lake import BIT, CENTRE, Area, Piece, cell_in, require_on_lake
from doubloon.games.sunken_city.state import CHEST, TOKEN_STEPS, TREASURES, Adventurer, State


def reachable_cells(state: State, seat: int) -> Area:
    """A piece is one step away if it covers any of these cells."""
    on = state.adventurers[seat].on
    return on.rim if on else BIT[state.setup.villages[seat].corner]


def treasures_to_find(adventurer: Adventurer, piece: Piece) -> list[int]:
    """The treasures that entering a piece would turn up."""
    if not piece.number:
        return []
    inside = (piece.number, CHEST) if piece.cell == CENTRE else (piece.number,)
    return [it for it in inside if it not in adventurer.carried and it not in adventurer.saved]


def walk_moves(state: State, seat: int) -> list[Move]:
    moves: list[Move] = []
    if state.budget.steps:
        if near := reachable_cells(state, seat) & state.covered:
            for piece in state.pieces:
                if piece.area & near:
                    moves.append({"type": "step", "x": piece.cell.x, "y": piece.cell.y})
        if _on_corner(state, seat):
            moves.append({"type": "home"})
    if state.adventurers[seat].tokens:
        moves.append({"type": "token"})
    return moves


def step(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    x, y = cell = cell_in(move)
    adventurer = state.adventurers[seat]
    _require_step(state, seat)
    require_on_lake(cell)
    piece = state.piece_at(cell)
    if piece is None:
        raise IllegalMoveError(f"{cell} is water, and you walk only on streets and houses")
    if piece == adventurer.on:
        raise IllegalMoveError(f"you are on the piece at {cell} already")
    if not piece.area & reachable_cells(state, seat):
        corner = state.setup.villages[seat].corner
        raise IllegalMoveError(
            f"the piece at {cell} does not touch yours at {adventurer.on.cell}"
            if adventurer.on
            else f"you can leave your village only by the piece on its corner, {corner}"
        )
    if cell != piece.cell:
        raise IllegalMoveError(f"a street is named by its north or west cell: step to {piece.cell}")

    events = [{"type": "adventurer_stepped", "seat": seat, "x": x, "y": y, "house": piece.number}]
    for treasure in treasures_to_find(adventurer, piece):
        events.append({"type": "treasure_found", "seat": seat, "treasure": treasure})
    return events


def go_home(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    adventurer = state.adventurers[seat]
    if adventurer.on is None:
        raise IllegalMoveError("you are in your village already")
    _require_step(state, seat)
    if not _on_corner(state, seat):
        corner = state.setup.villages[seat].corner
        raise IllegalMoveError(f"you can go home only from the piece on your corner, {corner}")

    events: list[Event] = [{"type": "village_entered", "seat": seat}]
    if carried := adventurer.carried:
        events.append({"type": "treasures_saved", "seat": seat, "treasures": list(carried)})
    if len(adventurer.saved) + len(carried) == len(TREASURES):
        events.append({"type": "play_ended", "reason": "all_saved"})
    return events


def spend_token(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    if not state.adventurers[seat].tokens:
        raise IllegalMoveError("you hold no ghost token")
    return [{"type": "token_spent", "seat": seat, "steps": TOKEN_STEPS}]


def _on_corner(state: State, seat: int) -> bool:
    on = state.adventurers[seat].on
    return bool(on and on.area & BIT[state.setup.villages[seat].corner])


def _require_step(state: State, seat: int) -> None:
    if not state.budget.steps:
        more = f": a token would buy {TOKEN_STEPS} more" if state.adventurers[seat].tokens else ""
        raise IllegalMoveError(f"you have no steps left{more}")
