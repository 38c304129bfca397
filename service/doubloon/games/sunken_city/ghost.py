"""The ghost: waking him, moving him, and what sinks behind him."""

from doubloon.games.protocol import Chance, Event, IllegalMoveError, Move
from doubloon.games.sunken_city.lake import BIT, NEIGHBOURS, Piece
from doubloon.games.sunken_city.state import DICE, GHOST_STEPS_IN_TERRITORY, State
from doubloon.games.toolkit import seats_from


def ghost_moves(state: State) -> list[Move]:
    if not state.budget.ghost_woken:
        return [{"type": "wake"}]
    if not state.budget.ghost_steps:
        return []
    return [{"type": "ghost", "dir": way} for way in NEIGHBOURS[state.ghost]]


def wake_ghost(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    if state.budget.ghost_woken:
        raise IllegalMoveError("you have woken the ghost already, and may do so only once a turn")
    if BIT[state.ghost] & state.setup.villages[seat].territory:
        return [{"type": "ghost_woken", "seat": seat, "steps": GHOST_STEPS_IN_TERRITORY}]
    die = state.setup.die
    face = DICE[die][chance.draw(len(DICE[die]))]
    return [
        {"type": "die_rolled", "die": die, "face": face},
        {"type": "ghost_woken", "seat": seat, "steps": face},
    ]


def move_ghost(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    way = move["dir"]
    if not state.budget.ghost_woken:
        raise IllegalMoveError("you must wake the ghost before you move him")
    if not state.budget.ghost_steps:
        raise IllegalMoveError("the ghost has no steps left this turn")
    cell = NEIGHBOURS[state.ghost].get(way)
    if cell is None:
        raise IllegalMoveError(f"going {way} from {state.ghost} would take the ghost off the lake")

    moved = {"type": "ghost_moved", "seat": seat, "dir": way, "x": cell.x, "y": cell.y}
    left = state.piece_at(state.ghost)
    return [moved, *_sink(state, seat, left)] if left and not left.area & BIT[cell] else [moved]


def _sink(state: State, mover: int, piece: Piece) -> list[Event]:
    x, y = piece.cell
    if piece.number:
        events: list[Event] = [{"type": "house_sank", "number": piece.number, "x": x, "y": y}]
    else:
        pile = state.discard_pile
        events = [{"type": "street_sank", "x": x, "y": y, "dir": piece.dir, "to_pile": pile}]

    tokens = state.supply_tokens
    for seat in seats_from(mover, len(state.adventurers)):
        adventurer = state.adventurers[seat]
        if adventurer.on != piece:
            continue
        lost = list(adventurer.carried)
        events.append({"type": "adventurer_swept_home", "seat": seat, "lost": lost})
        if seat == mover and state.budget.steps:
            events.append({"type": "steps_lost", "seat": seat, "steps": state.budget.steps})
        if tokens:
            events.append({"type": "token_taken", "seat": seat})
            tokens -= 1
    return events
