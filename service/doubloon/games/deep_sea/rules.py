"""The legal moves and the events that they cause: breathe, roll, swim and search."""

from doubloon.games.deep_sea.events import evolve
from doubloon.games.deep_sea.state import DIE_SIDES, SUBMARINE, Diver, State, unrevealed_values
from doubloon.games.protocol import Chance, Event, IllegalMoveError, Json, Move
from doubloon.games.toolkit import PendingEvents, pluralize


def legal_moves(state: State) -> list[Move]:
    seat = state.turn
    if seat is None:
        return []
    diver = state.divers[seat]
    if state.phase == "search":
        return _searches(state, diver)
    moves: list[Move] = []
    if not _why_not_dive(state, diver):
        moves.append({"type": "roll", "direction": "down"})
    if not _why_not_rise(state, diver):
        moves.append({"type": "roll", "direction": "up"})
    return moves


def _searches(state: State, diver: Diver) -> list[Move]:
    moves: list[Move] = [] if _why_not_take(state, diver) else [{"type": "take"}]
    for item in range(len(diver.carrying)):
        if not _why_not_drop(state, diver, item):
            moves.append({"type": "drop", "item": item})
    moves.append({"type": "pass"})
    return moves


def decide(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    if reason := _why_not(state, seat, move):
        raise IllegalMoveError(reason)
    pending = PendingEvents(state, evolve)
    if move["type"] == "roll":
        _roll(pending, seat, move["direction"], chance)
    else:
        _search(pending, seat, move)
    return pending.events


def free_spaces(state: State, seat: int, direction: str) -> list[int]:
    """The free positions ahead of a diver, nearest first. Going up, the last is the submarine."""
    here = state.divers[seat].position
    if direction == "up" and here == SUBMARINE:
        return [SUBMARINE]
    return _spaces_ahead(state, here, direction, len(state.path))


def _spaces_ahead(state: State, here: int, direction: str, limit: int) -> list[int]:
    """The first `limit` free positions. Listing all of them makes playouts 5% to 6% slower."""
    if direction == "down":
        ahead = range(here + 1, len(state.path) + 1)
    else:
        ahead = range(here - 1, SUBMARINE - 1, -1)
    taken = [diver.position for diver in state.divers]
    spaces: list[int] = []
    for space in ahead:
        if len(spaces) >= limit:
            break
        if space not in taken or space == SUBMARINE:
            spaces.append(space)
    return spaces


def _at_bottom(state: State, diver: Diver) -> bool:
    return not _spaces_ahead(state, diver.position, "down", 1)


def _why_not(state: State, seat: int, move: Move) -> str | None:
    """Returns the reason why the move is illegal, or None if it is legal."""
    diver = state.divers[seat]
    if move["type"] != "roll":
        return _why_not_search(state, diver, move)
    if state.phase != "roll":
        return "you have rolled already: now take, drop or pass"
    if move["direction"] == "down":
        return _why_not_dive(state, diver)
    return _why_not_rise(state, diver)


def _why_not_dive(state: State, diver: Diver) -> str | None:
    if diver.position == SUBMARINE:
        return None
    if diver.direction == "up":
        return "you have turned back, and cannot dive again"
    return "no free space lies deeper, so you must turn back" if _at_bottom(state, diver) else None


def _why_not_rise(state: State, diver: Diver) -> str | None:
    if diver.position == SUBMARINE:
        return "you cannot turn back before leaving the submarine"
    if diver.direction == "up" or diver.carrying or not state.must_carry_to_turn:
        return None
    if _at_bottom(state, diver):
        return None
    return "in this match you must carry something before you turn back"


def _why_not_search(state: State, diver: Diver, move: Move) -> str | None:
    if state.phase != "search":
        return "you must roll before you search"
    if move["type"] == "take":
        return _why_not_take(state, diver)
    return _why_not_drop(state, diver, move["item"]) if move["type"] == "drop" else None


def _why_not_take(state: State, diver: Diver) -> str | None:
    if state.path[diver.position - 1]:
        return None
    return f"space {diver.position} is a blank: there is nothing to take"


def _why_not_drop(state: State, diver: Diver, item: int) -> str | None:
    if state.path[diver.position - 1]:
        return f"you can drop only on a blank, and space {diver.position} holds treasure"
    if item >= len(diver.carrying):
        load = pluralize(len(diver.carrying), "item")
        return f"you have no item {item}: you carry {load}, counted from 0"
    return None


def _roll(pending: PendingEvents[State], seat: int, direction: str, chance: Chance) -> None:
    state = pending.state
    diver = state.divers[seat]
    if direction != diver.direction:
        pending.emit("turned_back", seat=seat)
    dice = [chance.draw(DIE_SIDES) + 1, chance.draw(DIE_SIDES) + 1]
    pending.emit("dice_rolled", dice=dice)

    swum = _spaces_ahead(state, diver.position, direction, sum(dice) - len(diver.carrying))
    position = swum[-1] if swum else diver.position
    if position == SUBMARINE:
        pending.emit("diver_boarded", seat=seat, chips=_reveal(state, diver, chance))
        _end_turn(pending, seat)
        return
    pending.emit("diver_swam", seat=seat, direction=direction, steps=len(swum), position=position)
    if _searches(pending.state, pending.state.divers[seat]) == [{"type": "pass"}]:
        _end_turn(pending, seat)


def _reveal(state: State, diver: Diver, chance: Chance) -> list[Json]:
    left: dict[int, list[int]] = {}
    chips = []
    for item in diver.carrying:
        for level in item:
            if level not in left:
                left[level] = unrevealed_values(state, level)
            values = left[level]
            chips.append({"level": level, "value": values.pop(chance.draw(len(values)))})
    return chips


def _search(pending: PendingEvents[State], seat: int, move: Move) -> None:
    diver = pending.state.divers[seat]
    position = diver.position
    match move["type"]:
        case "take":
            levels = list(pending.state.path[position - 1])
            pending.emit("chip_taken", seat=seat, position=position, levels=levels)
        case "drop":
            item = move["item"]
            levels = list(diver.carrying[item])
            pending.emit("chip_dropped", seat=seat, position=position, item=item, levels=levels)
        case "pass":
            pending.emit("search_passed", seat=seat)
    _end_turn(pending, seat)


def _end_turn(pending: PendingEvents[State], seat: int) -> None:
    state = pending.state
    following = _next_diver(state, seat)
    if following is None or state.air <= 0:
        reason = "all_aboard" if following is None else "out_of_air"
        pending.emit("dive_ended", dive=state.dive, reason=reason)
        return
    pending.emit("turn_started", seat=following)
    if load := len(state.divers[following].carrying):
        pending.emit("air_used", seat=following, amount=load, air=state.air - load)


def _next_diver(state: State, seat: int) -> int | None:
    """The first seat after `seat` whose diver is still in the water, which may be `seat` again."""
    for _ in state.divers:
        seat = (seat + 1) % len(state.divers)
        if not state.divers[seat].aboard:
            return seat
    return None
