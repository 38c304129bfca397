"""Walking: finding treasures in houses and saving them in the village."""

from doubloon.games.protocol import Chance, IllegalMoveError, Move
from doubloon.games.sunken_city.lake import BIT, CENTRE, Area, Piece, cell_in, require_on_lake
from doubloon.games.sunken_city.state import CHEST, TOKEN_STEPS, TREASURES, Adventurer, State
from doubloon.games.toolkit import Story


def reach(state: State, seat: int) -> Area:
    """A piece is one step away if it covers any of these cells."""
    on = state.adventurers[seat].on
    return on.rim if on else BIT[state.table.villages[seat].corner]


def finds(adventurer: Adventurer, piece: Piece) -> list[int]:
    """The treasures that entering a piece would turn up."""
    if not piece.number:
        return []
    inside = (piece.number, CHEST) if piece.cell == CENTRE else (piece.number,)
    return [treasure for treasure in adventurer.hidden if treasure in inside]


def walk_moves(state: State, seat: int) -> list[Move]:
    moves: list[Move] = []
    if state.budget.steps:
        near = reach(state, seat)
        cells = [piece.cell for piece in state.pieces if piece.area & near]
        moves += [{"type": "step", "x": x, "y": y} for x, y in cells]
        if _on_corner(state, seat):
            moves.append({"type": "home"})
    if state.adventurers[seat].tokens:
        moves.append({"type": "token"})
    return moves


def step(story: Story[State], seat: int, move: Move, chance: Chance) -> None:
    state, cell = story.state, cell_in(move)
    adventurer = state.adventurers[seat]
    _require_step(state, seat)
    require_on_lake(cell)
    piece = state.piece_at(cell)
    if piece is None:
        raise IllegalMoveError(f"{cell} is water, and you walk only on streets and houses")
    if piece == adventurer.on:
        raise IllegalMoveError(f"you are on the piece at {cell} already")
    if not piece.area & reach(state, seat):
        corner = state.table.villages[seat].corner
        raise IllegalMoveError(
            f"the piece at {cell} does not touch yours at {adventurer.on.cell}"
            if adventurer.on
            else f"you can leave your village only by the piece on its corner, {corner}"
        )
    if cell != piece.cell:
        raise IllegalMoveError(f"a street is named by its north or west cell: step to {piece.cell}")

    story.tell("adventurer_stepped", seat=seat, x=cell.x, y=cell.y, house=piece.number)
    for treasure in finds(adventurer, piece):
        story.tell("treasure_found", seat=seat, treasure=treasure)


def go_home(story: Story[State], seat: int, move: Move, chance: Chance) -> None:
    state = story.state
    adventurer = state.adventurers[seat]
    if adventurer.on is None:
        raise IllegalMoveError("you are in your village already")
    _require_step(state, seat)
    if not _on_corner(state, seat):
        corner = state.table.villages[seat].corner
        raise IllegalMoveError(f"you can go home only from the piece on your corner, {corner}")

    story.tell("village_entered", seat=seat)
    if adventurer.carried:
        story.tell("treasures_saved", seat=seat, treasures=list(adventurer.carried))
    if story.state.adventurers[seat].saved == TREASURES:
        story.tell("play_ended", reason="all_saved")


def spend_token(story: Story[State], seat: int, move: Move, chance: Chance) -> None:
    if not story.state.adventurers[seat].tokens:
        raise IllegalMoveError("you hold no ghost token")
    story.tell("token_spent", seat=seat, steps=TOKEN_STEPS)


def _on_corner(state: State, seat: int) -> bool:
    on = state.adventurers[seat].on
    return bool(on and on.area & BIT[state.table.villages[seat].corner])


def _require_step(state: State, seat: int) -> None:
    if not state.budget.steps:
        more = f": a token would buy {TOKEN_STEPS} more" if state.adventurers[seat].tokens else ""
        raise IllegalMoveError(f"you have no steps left{more}")
