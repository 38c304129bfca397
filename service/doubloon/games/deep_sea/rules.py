"""A diver's turn: breathe, roll, swim and search."""

from doubloon.games.deep_sea.events import evolve
from doubloon.games.deep_sea.state import DIE_SIDES, SUBMARINE, State, unrevealed_values
from doubloon.games.protocol import Chance, Event, IllegalMoveError, Move
from doubloon.games.toolkit import Story, counted


def legal_moves(state: State) -> list[Move]:
    seat = state.turn
    if seat is None:
        return []
    if state.phase == "roll":
        return [
            {"type": "roll", "direction": direction}
            for direction in ("down", "up")
            if not _why_not_roll(state, seat, direction)
        ]
    diver = state.divers[seat]
    if state.path[diver.position - 1]:
        return [{"type": "take"}, {"type": "pass"}]
    drops = [{"type": "drop", "item": index} for index in range(len(diver.carrying))]
    return [*drops, {"type": "pass"}]


def decide(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    story = Story(state, evolve)
    if move["type"] == "roll":
        if reason := _why_not_roll(state, seat, move["direction"]):
            raise IllegalMoveError(reason)
        _roll(story, seat, move["direction"], chance)
    else:
        if reason := _why_not_search(state, seat, move):
            raise IllegalMoveError(reason)
        _search(story, seat, move)
    return story.events


def free_spaces(state: State, seat: int, direction: str) -> list[int]:
    """The positions that a diver would count, nearest first. Going up, the last is the sub."""
    here = state.divers[seat].position
    taken = {diver.position for diver in state.divers}
    if direction == "down":
        return [space for space in range(here + 1, len(state.path) + 1) if space not in taken]
    return [*(space for space in range(here - 1, SUBMARINE, -1) if space not in taken), SUBMARINE]


def _why_not_roll(state: State, seat: int, direction: str) -> str | None:
    diver = state.divers[seat]
    if state.phase != "roll":
        return "you have rolled already: now take, drop or pass"
    if diver.position == SUBMARINE:
        return "you cannot turn back before leaving the submarine" if direction == "up" else None
    if diver.direction == "up":
        return "you have turned back, and cannot dive again" if direction == "down" else None
    if direction == "down":
        if not free_spaces(state, seat, "down"):
            return "no free space lies deeper, so you must turn back"
    elif state.must_carry_to_turn and not diver.carrying and free_spaces(state, seat, "down"):
        return "in this match you must carry something before you turn back"
    return None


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
            load = counted(len(diver.carrying), "item")
            return f"you have no item {move['item']}: you carry {load}, counted from 0"
    return None


def _roll(story: Story[State], seat: int, direction: str, chance: Chance) -> None:
    diver = story.state.divers[seat]
    if direction != diver.direction:
        story.tell("turned_back", seat=seat)
    dice = [chance.draw(DIE_SIDES) + 1, chance.draw(DIE_SIDES) + 1]
    story.tell("dice_rolled", dice=dice)

    steps = max(0, sum(dice) - len(diver.carrying))
    swum = free_spaces(story.state, seat, direction)[:steps]
    position = swum[-1] if swum else diver.position
    if position == SUBMARINE:
        _board(story, seat, chance)
        _end_turn(story, seat)
        return
    story.tell("diver_swam", seat=seat, direction=direction, steps=len(swum), position=position)
    if not story.state.path[position - 1] and not diver.carrying:
        _end_turn(story, seat)


def _board(story: Story[State], seat: int, chance: Chance) -> None:
    levels = [level for item in story.state.divers[seat].carrying for level in item]
    left = {level: unrevealed_values(story.state, level) for level in levels}
    chips = [
        {"level": level, "value": left[level].pop(chance.draw(len(left[level])))}
        for level in levels
    ]
    story.tell("diver_boarded", seat=seat, chips=chips)


def _search(story: Story[State], seat: int, move: Move) -> None:
    diver = story.state.divers[seat]
    if move["type"] == "take":
        levels = list(story.state.path[diver.position - 1])
        story.tell("chip_taken", seat=seat, position=diver.position, levels=levels)
    elif move["type"] == "drop":
        item = move["item"]
        levels = list(diver.carrying[item])
        story.tell("chip_dropped", seat=seat, position=diver.position, item=item, levels=levels)
    else:
        story.tell("search_passed", seat=seat)
    _end_turn(story, seat)


def _end_turn(story: Story[State], seat: int) -> None:
    state = story.state
    diving = [other for other, diver in enumerate(state.divers) if not diver.aboard]
    if not diving or state.air <= 0:
        story.tell("dive_ended", dive=state.dive, reason="out_of_air" if diving else "all_aboard")
        return
    following = next((other for other in diving if other > seat), diving[0])
    story.tell("turn_started", seat=following)
    if load := len(state.divers[following].carrying):
        story.tell("air_used", seat=following, amount=load, air=state.air - load)
