"""The events that a move causes: play a card, then raise, walk and move the ghost in any order."""

from doubloon.games.protocol import Chance, Event, IllegalMoveError, Move
from doubloon.games.sunken_city.events import evolve
from doubloon.games.sunken_city.lake import BIT, NEIGHBOURS, Cell, Piece, cell_in
from doubloon.games.sunken_city.moves import is_legal
from doubloon.games.sunken_city.refusals import explain_refusal
from doubloon.games.sunken_city.state import (
    CARDS,
    DICE,
    GHOST_STEPS_IN_TERRITORY,
    TOKEN_STEPS,
    TREASURES,
    State,
    treasures_to_find,
)
from doubloon.games.toolkit import PendingEvents, seats_from


def decide(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    if not is_legal(state, seat, move):
        raise IllegalMoveError(explain_refusal(state, seat, move))
    pending = PendingEvents(state, evolve)
    match move["type"]:
        case "card":
            _play_card(pending, seat, move["card"])
        case "house":
            pending.emit("house_chosen", seat=seat, number=move["number"])
        case "street":
            pending.emit("street_chosen", seat=seat, dir=move["dir"])
        case "place":
            _place(pending, seat, move["x"], move["y"])
        case "waste":
            pile = state.draw_pile
            pending.emit("street_wasted", seat=seat, from_pile=pile, to_pile=state.discard_pile)
            _announce_if_empty(pending, pile)
        case "step":
            _step(pending, seat, cell_in(move))
        case "home":
            _go_home(pending, seat)
        case "token":
            pending.emit("token_spent", seat=seat, steps=TOKEN_STEPS)
        case "wake":
            _wake_ghost(pending, seat, chance)
        case "ghost":
            _move_ghost(pending, seat, move["dir"])
        case "end":
            _end_turn(pending, seat)
    return pending.events


def _play_card(pending: PendingEvents[State], seat: int, card: int) -> None:
    raises, steps = CARDS[card]
    pending.emit("card_played", seat=seat, card=card, raises=raises, steps=steps)
    if not pending.state.adventurers[seat].hand:
        pending.emit("cards_taken_back", seat=seat, cards=list(CARDS))


def _place(pending: PendingEvents[State], seat: int, x: int, y: int) -> None:
    state = pending.state
    if direction := state.budget.placing_street:
        pile = state.draw_pile
        pending.emit("street_raised", seat=seat, x=x, y=y, dir=direction, from_pile=pile)
        _announce_if_empty(pending, pile)
    else:
        pending.emit("house_raised", seat=seat, number=state.budget.placing_house, x=x, y=y)


def _announce_if_empty(pending: PendingEvents[State], pile: int | None) -> None:
    if pile and not pending.state.piles[pile - 1]:
        pending.emit("pile_emptied", pile=pile)


def _step(pending: PendingEvents[State], seat: int, cell: Cell) -> None:
    state = pending.state
    piece = state.piece_at(cell)
    assert piece is not None
    pending.emit("adventurer_stepped", seat=seat, x=cell.x, y=cell.y, house=piece.number)
    for treasure in treasures_to_find(state.adventurers[seat], piece):
        pending.emit("treasure_found", seat=seat, treasure=treasure)


def _go_home(pending: PendingEvents[State], seat: int) -> None:
    pending.emit("village_entered", seat=seat)
    if carried := pending.state.adventurers[seat].carried:
        pending.emit("treasures_saved", seat=seat, treasures=list(carried))
    if len(pending.state.adventurers[seat].saved) == len(TREASURES):
        pending.emit("play_ended", reason="all_saved")


def _wake_ghost(pending: PendingEvents[State], seat: int, chance: Chance) -> None:
    state = pending.state
    if BIT[state.ghost] & state.setup.villages[seat].territory:
        steps = GHOST_STEPS_IN_TERRITORY
    else:
        faces = DICE[state.setup.die]
        steps = faces[chance.draw(len(faces))]
        pending.emit("die_rolled", die=state.setup.die, face=steps)
    pending.emit("ghost_woken", seat=seat, steps=steps)


def _move_ghost(pending: PendingEvents[State], seat: int, direction: str) -> None:
    state = pending.state
    cell = NEIGHBOURS[state.ghost][direction]
    pending.emit("ghost_moved", seat=seat, dir=direction, x=cell.x, y=cell.y)
    vacated = state.piece_at(state.ghost)
    if vacated and not vacated.area & BIT[cell]:
        _sink(pending, seat, vacated)


def _sink(pending: PendingEvents[State], mover: int, piece: Piece) -> None:
    state = pending.state
    x, y = piece.cell
    if piece.number:
        pending.emit("house_sank", number=piece.number, x=x, y=y)
    else:
        pending.emit("street_sank", x=x, y=y, dir=piece.dir, to_pile=state.discard_pile)

    for seat in seats_from(mover, len(state.adventurers)):
        adventurer = state.adventurers[seat]
        if adventurer.on != piece:
            continue
        pending.emit("adventurer_swept_home", seat=seat, lost=list(adventurer.carried))
        if seat == mover and state.budget.steps:
            pending.emit("steps_lost", seat=seat, steps=state.budget.steps)
        if pending.state.supply_tokens:
            pending.emit("token_taken", seat=seat)


def _end_turn(pending: PendingEvents[State], seat: int) -> None:
    state = pending.state
    pending.emit("turn_ended", seat=seat)
    if seat + 1 < len(state.adventurers):
        pending.emit("turn_started", seat=seat + 1, round=state.round)
    elif state.last_round:
        pending.emit("play_ended", reason="last_round_over")
    else:
        pending.emit("turn_started", seat=0, round=state.round + 1)
