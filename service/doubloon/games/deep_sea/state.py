"""The game's constants, its state, and the state's JSON view."""

from typing import Literal, NamedTuple

from doubloon.games.protocol import Json
from doubloon.games.toolkit import quick_replace

AIR = 25
DIVES = 3
DIE_SIDES = 3
STACK_SIZE = 3
SUBMARINE = 0
LEVELS = (1, 2, 3, 4)
CHIP_VALUES = {level: tuple(4 * (level - 1) + n // 2 for n in range(8)) for level in LEVELS}

DATA = {
    "air": AIR,
    "dives": DIVES,
    "die": [1, 1, 2, 2, 3, 3],
    "levels": [{"level": level, "values": list(CHIP_VALUES[level])} for level in LEVELS],
}

Item = tuple[int, ...]
"""The levels of one chip or of a stack of chips. On the path, () is a blank."""


class Chip(NamedTuple):
    level: int
    value: int


@quick_replace
class Diver(NamedTuple):
    position: int = SUBMARINE
    direction: Literal["down", "up"] = "down"
    aboard: bool = False
    carrying: tuple[Item, ...] = ()
    score: int = 0
    banked: tuple[Chip, ...] = ()


@quick_replace
class State(NamedTuple):
    must_carry_to_turn: bool
    path: tuple[Item, ...]
    divers: tuple[Diver, ...]
    dive: int = 1
    air: int = AIR
    phase: Literal["roll", "search"] = "roll"
    turn: int | None = 0
    last_aboard: int | None = None
    ranks: tuple[int, ...] | None = None


def setup(seats: int, options: Json) -> State:
    path = tuple((level,) for level in LEVELS for _ in CHIP_VALUES[level])
    return State(options["must_carry_to_turn"], path, (Diver(),) * seats)


def unrevealed_values(state: State, level: int) -> list[int]:
    """The values of a level's chips that are still face down, in ascending order."""
    values = list(CHIP_VALUES[level])
    for diver in state.divers:
        for chip in diver.banked:
            if chip.level == level:
                values.remove(chip.value)
    return values


def view(state: State) -> Json:
    return {
        "dive": state.dive,
        "air": state.air,
        "phase": state.phase,
        "path": [[*item] for item in state.path],
        "divers": [
            {
                "position": position,
                "direction": direction,
                "aboard": aboard,
                "carrying": [[*item] for item in carrying],
                "score": score,
                "banked": [{"level": level, "value": value} for level, value in banked],
            }
            for position, direction, aboard, carrying, score, banked in state.divers
        ],
        "turn": state.turn,
        "last_aboard": state.last_aboard,
        "ranks": None if state.ranks is None else list(state.ranks),
    }


def from_view(shown: Json, options: Json) -> State:
    return State(
        must_carry_to_turn=options["must_carry_to_turn"],
        path=tuple(map(tuple, shown["path"])),
        divers=tuple(
            Diver(
                position=diver["position"],
                direction=diver["direction"],
                aboard=diver["aboard"],
                carrying=tuple(map(tuple, diver["carrying"])),
                score=diver["score"],
                banked=tuple(Chip(**chip) for chip in diver["banked"]),
            )
            for diver in shown["divers"]
        ),
        dive=shown["dive"],
        air=shown["air"],
        phase=shown["phase"],
        turn=shown["turn"],
        last_aboard=shown["last_aboard"],
        ranks=None if shown["ranks"] is None else tuple(shown["ranks"]),
    )
