"""A diver's turn: breathe, roll, swim and search."""

from doubloon.games.deep_sea.state import DIE_SIDES, SUBMARINE, Diver, State, unrevealed_values
from doubloon.games.protocol import Chance, Event, IllegalMoveError, Json, Move
from doubloon.games.toolkit import pluralize


def legal_moves(state: State) -> list[Move]:
    seat = state.turn
    if seat is None:
        return []
    diver = state.divers[seat]
    if state.phase == "roll":
        moves: list[Move] = []
        if not _why_not_dive(state, diver):
            moves.append({"type": "roll", "direction": "down"})
        if not _why_not_rise(state, diver):
            moves.append({"type": "roll", "direction": "up"})
        return moves
    if state.path[diver.position - 1]:
        return [{"type": "take"}, {"type": "pass"}]
    drops = [{"type": "drop", "item": index} for index in range(len(diver.carrying))]
    return [*drops, {"type": "pass"}]


def decide(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    if move["type"] == "roll":
        if reason := _why_not_roll(state, seat, move["direction"]):
            raise IllegalMoveError(reason)
        return _roll(state, seat, move["direction"], chance)
    if reason := _why_not_search(state, seat, move):
        raise IllegalMoveError(reason)
    return _search(state, seat, move)


def free_spaces(state: State, seat: int, direction: str) -> list[int]:
    """The positions that a diver would count, nearest first. Going up, the last is the sub."""
    here = state.divers[seat].position
    if direction == "up" and here == SUBMARINE:
        return [SUBMARINE]
    return _spaces_ahead(state, here, direction, len(state.path))


def _spaces_ahead(state: State, here: int, direction: str, most: int) -> list[int]:
    if direction == "down":
        ahead = range(here + 1, len(state.path) + 1)
    else:
        ahead = range(here - 1, SUBMARINE - 1, -1)
    taken = [diver.position for diver in state.divers]
    spaces: list[int] = []
    for space in ahead:
        if len(spaces) >= most:
            break
        if space not in taken or space == SUBMARINE:
            spaces.append(space)
    return spaces


def _at_bottom(state: State, diver: Diver) -> bool:
    # The others cannot fill more spaces than there are of them.
    if len(state.path) - diver.position >= len(state.divers):
        return False
    return not _spaces_ahead(state, diver.position, "down", 1)


def _why_not_roll(state: State, seat: int, direction: str) -> str | None:
    if state.phase != "roll":
        return "you have rolled already: now take, drop or pass"
    why_not = _why_not_dive if direction == "down" else _why_not_rise
    return why_not(state, state.divers[seat])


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


def _why_not_search(state: State, seat: int, move: Move) -> str | None:
    if state.phase != "search":
        return "you must roll before you search"
    diver = state.divers[seat]
    on_item = bool(state.path[diver.position - 1])
    if move["type"] == "take" and not on_item:
        return f"space {diver.position} is a blank: there is nothing to take"
    if move["type"] == "drop":
        if on_item:
            return f"you can drop only on a blank, and space {diver.position} holds treasure"
        if move["item"] >= len(diver.carrying):
            load = pluralize(len(diver.carrying), "item")
            return f"you have no item {move['item']}: you carry {load}, counted from 0"
    return None


def _roll(state: State, seat: int, direction: str, chance: Chance) -> list[Event]:
    diver = state.divers[seat]
    events: list[Event] = []
    if direction != diver.direction:
        events.append({"type": "turned_back", "seat": seat})
    first, second = chance.draw(DIE_SIDES) + 1, chance.draw(DIE_SIDES) + 1
    events.append({"type": "dice_rolled", "dice": [first, second]})

    load = len(diver.carrying)
    swum = _spaces_ahead(state, diver.position, direction, first + second - load)
    position = swum[-1] if swum else diver.position
    if position == SUBMARINE:
        chips = _reveal(state, diver, chance)
        events.append({"type": "diver_boarded", "seat": seat, "chips": chips})
        return events + _end_turn(state, seat, None)
    events.append(
        {
            "type": "diver_swam",
            "seat": seat,
            "direction": direction,
            "steps": len(swum),
            "position": position,
        }
    )
    if load or state.path[position - 1]:
        return events
    return events + _end_turn(state, seat, load)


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


def _search(state: State, seat: int, move: Move) -> list[Event]:
    diver = state.divers[seat]
    position, load = diver.position, len(diver.carrying)
    if move["type"] == "take":
        levels = list(state.path[position - 1])
        taken = {"type": "chip_taken", "seat": seat, "position": position, "levels": levels}
        return [taken, *_end_turn(state, seat, load + 1)]
    if move["type"] == "drop":
        dropped = {
            "type": "chip_dropped",
            "seat": seat,
            "position": position,
            "item": move["item"],
            "levels": list(diver.carrying[move["item"]]),
        }
        return [dropped, *_end_turn(state, seat, load - 1)]
    return [{"type": "search_passed", "seat": seat}, *_end_turn(state, seat, load)]


def _end_turn(state: State, seat: int, load: int | None) -> list[Event]:
    """`state` is that before the move. `load` is what the mover carries after it, None aboard."""
    divers = state.divers
    following = (seat + 1) % len(divers)
    while following != seat and divers[following].aboard:
        following = (following + 1) % len(divers)
    if following != seat:
        load = len(divers[following].carrying)
    if load is None or state.air <= 0:
        reason = "all_aboard" if load is None else "out_of_air"
        return [{"type": "dive_ended", "dive": state.dive, "reason": reason}]
    started = {"type": "turn_started", "seat": following}
    if not load:
        return [started]
    air = state.air - load
    return [started, {"type": "air_used", "seat": following, "amount": load, "air": air}]
