"""The invariants that tests check in every position."""

from collections import Counter

from doubloon.games.deep_sea.state import AIR, CHIP_VALUES, STACK_SIZE, SUBMARINE, State


def invariants(state: State) -> dict[str, bool]:
    divers = state.divers
    items = [*state.path, *(item for diver in divers for item in diver.carrying)]
    banked = [chip for diver in divers for chip in diver.banked]
    levels = Counter([level for item in items for level in item] + [c.level for c in banked])
    spaces = [diver.position for diver in divers if diver.position != SUBMARINE]
    return {
        "there are 8 chips of each level": levels == dict.fromkeys(CHIP_VALUES, 8),
        "no value shows more often than its level holds it": all(
            shown <= CHIP_VALUES[chip.level].count(chip.value)
            for chip, shown in Counter(banked).items()
        ),
        "no two divers share a space": len(spaces) == len(set(spaces)),
        "every diver is on the path": all(1 <= space <= len(state.path) for space in spaces),
        "no stack exceeds 3": all(len(item) <= STACK_SIZE for item in items),
        "nobody in the submarine carries anything": not any(
            diver.carrying for diver in divers if diver.position == SUBMARINE
        ),
        "nobody aboard has a turn": state.turn is None or not divers[state.turn].aboard,
        "the air never grows past a full tank": state.air <= AIR,
        "a diver still out has scored all they banked": all(
            diver.score == sum(chip.value for chip in diver.banked)
            for diver in divers
            if not diver.aboard
        ),
    }
