"""The ghost: waking him, moving him, and what sinks behind him."""

from doubloon.games.protocol import Chance, IllegalMoveError, Move
from doubloon.games.sunken_city.lake import BIT, NEIGHBOURS, Piece
from doubloon.games.sunken_city.state import DICE, GHOST_STEPS_IN_TERRITORY, State
from doubloon.games.toolkit import Story


def ghost_moves(state: State) -> list[Move]:
    if not state.budget.ghost_woken:
        return [{"type": "wake"}]
    if not state.budget.ghost_steps:
        return []
    return [{"type": "ghost", "dir": way} for way in NEIGHBOURS[state.ghost]]


def wake_ghost(story: Story[State], seat: int, move: Move, chance: Chance) -> None:
    state = story.state
    if state.budget.ghost_woken:
        raise IllegalMoveError("you have woken the ghost already, and may do so only once a turn")
    if BIT[state.ghost] & state.table.villages[seat].territory:
        steps = GHOST_STEPS_IN_TERRITORY
    else:
        faces = DICE[state.table.die]
        steps = faces[chance.draw(len(faces))]
        story.tell("die_rolled", die=state.table.die, face=steps)
    story.tell("ghost_woken", seat=seat, steps=steps)


def move_ghost(story: Story[State], seat: int, move: Move, chance: Chance) -> None:
    state, way = story.state, move["dir"]
    if not state.budget.ghost_woken:
        raise IllegalMoveError("you must wake the ghost before you move him")
    if not state.budget.ghost_steps:
        raise IllegalMoveError("the ghost has no steps left this turn")
    cell = NEIGHBOURS[state.ghost].get(way)
    if cell is None:
        raise IllegalMoveError(f"going {way} from {state.ghost} would take the ghost off the lake")

    story.tell("ghost_moved", seat=seat, dir=way, x=cell.x, y=cell.y)
    left = state.piece_at(state.ghost)
    if left and not left.area & BIT[cell]:
        _sink(story, seat, left)


def _sink(story: Story[State], mover: int, piece: Piece) -> None:
    state, (x, y) = story.state, piece.cell
    if piece.number:
        story.tell("house_sank", number=piece.number, x=x, y=y)
    else:
        story.tell("street_sank", x=x, y=y, dir=piece.dir, to_pile=state.discard_pile)

    for seat in (*range(mover, len(state.adventurers)), *range(mover)):
        adventurer = state.adventurers[seat]
        if adventurer.on != piece:
            continue
        story.tell("adventurer_swept_home", seat=seat, lost=list(adventurer.carried))
        if seat == mover and state.budget.steps:
            story.tell("steps_lost", seat=seat, steps=state.budget.steps)
        if story.state.supply_tokens:
            story.tell("token_taken", seat=seat)
