"""A model of the rest of one dive, fast enough to be played hundreds of times for a decision."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from random import Random
from typing import NamedTuple, Protocol

from doubloon.games import Move
from doubloon.games.deep_sea.state import LEVELS, SUBMARINE, State, unrevealed_values
from doubloon.games.toolkit import replace_at, seats_from
from doubloon_workers.ai.deep_sea.odds import ROLL_ODDS, ROLLS

TAKE, PASS, DROP_CHEAPEST = 1, 0, -1
BLANK = 0.0
# Deeper chips break ties. These bonuses also distinguish a chip of 0 points from a blank.
TIE_BREAK = {1: 0.0001, 2: 0.001, 3: 0.01, 4: 0.08}

_ROLL_OF_BYTE = bytes(ROLLS[byte % len(ROLLS)] for byte in range(256))
_UNFAIR_BYTES = bytes(range(256 - 256 % len(ROLLS), 256))
_ROLLS_PER_SEAT = 24


class Diver(NamedTuple):
    position: int
    rising: bool
    items: tuple[float, ...]


class Snapshot(NamedTuple):
    """A position with each item replaced by its mean value. Spaces count from the submarine."""

    air: int
    """The air before the seat to move has used any in this turn."""
    order: tuple[int, ...]
    """The seats still to move in this dive, starting with the next."""
    path: tuple[float, ...]
    ahead: tuple[float, ...]
    """For each space, the mean value of the item that an empty-handed roll down from it reaches."""
    divers: tuple[Diver, ...]
    banked: tuple[float, ...]
    must_carry_to_turn: bool
    heading: str | None = None
    """The direction of the next roll, if it is already chosen."""


class PlayoutDiver:
    """A diver's mutable state during a playout."""

    __slots__ = ("haul", "items", "load", "policy", "position", "rising")

    def __init__(self, diver: Diver, policy: "Policy") -> None:
        self.position, self.rising, items = diver
        self.items = list(items)
        self.load = len(items)
        self.policy = policy
        self.haul = 0.0
        for item in items:
            self.haul += item


class Policy(Protocol):
    """Decides for a diver. `in_water` lists every diver who is not aboard, including this one."""

    def dives_on(self, diver: PlayoutDiver, in_water: list[PlayoutDiver], air: int, /) -> bool: ...

    def search(
        self,
        diver: PlayoutDiver,
        in_water: list[PlayoutDiver],
        air: int,
        here: float,
        ahead: float,
        /,
    ) -> int:
        """Returns PASS, TAKE (only on an item) or DROP_CHEAPEST (only on a blank)."""


def snapshot_of(state: State) -> Snapshot:
    """A seat must be to move. In the search phase, continue from a result of `search_options`."""
    assert state.turn is not None
    means = {level: _mean_worth(state, level) for level in LEVELS}

    def worth(levels: Iterable[int]) -> float:
        total = BLANK
        for level in levels:
            total += means[level]
        return total

    path = (BLANK, *(means[item[0]] if len(item) == 1 else worth(item) for item in state.path))
    divers = tuple(
        Diver(diver.position, diver.direction == "up", tuple(map(worth, diver.carrying)))
        for diver in state.divers
    )
    banked = []
    for diver in state.divers:
        points = 0.0
        for level, value in diver.banked:
            points += value + TIE_BREAK[level]
        banked.append(points)
    air = state.air + len(state.divers[state.turn].carrying)
    seats = seats_from(state.turn, len(divers))
    order = tuple(seat for seat in seats if not state.divers[seat].aboard)
    return Snapshot(air, order, path, _ahead(path), divers, tuple(banked), state.must_carry_to_turn)


def search_options(start: Snapshot) -> list[tuple[Move, Snapshot]]:
    """Returns each move to consider with its result: pass, then take or drop the cheapest item."""
    seat = start.order[0]
    position, rising, items = start.divers[seat]
    air = start.air - len(items)
    passed = start._replace(air=air, order=(*start.order[1:], seat) if air > 0 else ())
    move: Move
    if here := start.path[position]:
        move, left, items = {"type": "take"}, BLANK, (*items, here)
    elif items:
        index = items.index(min(items))
        move, left = {"type": "drop", "item": index}, items[index]
        items = items[:index] + items[index + 1 :]
    else:
        return [({"type": "pass"}, passed)]
    exchanged = passed._replace(
        path=replace_at(start.path, position, left),
        divers=replace_at(start.divers, seat, Diver(position, rising, items)),
    )
    return [({"type": "pass"}, passed), (move, exchanged)]


def _mean_worth(state: State, level: int) -> float:
    values = unrevealed_values(state, level)
    return sum(values) / max(1, len(values)) + TIE_BREAK[level]


def _ahead(path: tuple[float, ...]) -> tuple[float, ...]:
    padded = path + path[-1:] * max(ROLLS)
    means = [0.0] * len(path)
    for roll, chance in ROLL_ODDS.items():
        means = [mean + chance * item for mean, item in zip(means, padded[roll:], strict=False)]
    return tuple(means)


def random_rolls(start: Snapshot, rng: Random) -> bytes:
    """Returns random totals of two dice, enough for nearly any dive."""
    count = _ROLLS_PER_SEAT * len(start.divers)
    return rng.randbytes(count).translate(_ROLL_OF_BYTE, _UNFAIR_BYTES)


def play_out(
    start: Snapshot, policies: Sequence[Policy], rolls: Iterable[int]
) -> tuple[list[float], int]:
    """Plays the rest of the dive. Returns each seat's points and the number of items brought up.

    A seat uses up its roll even when it is aboard, so that each diver has the same luck in two
    playouts with the same rolls. The rolls repeat if they run out.
    """
    air, order, spaces, ahead, divers, banked, must_carry, heading = start
    path, points, bottom = list(spaces), list(banked), len(spaces) - 1
    playing = [PlayoutDiver(divers[seat], policies[seat]) for seat in order]
    taken = [False] * len(path)
    for diver in playing:
        taken[diver.position] = diver.position != SUBMARINE
    in_water, brought = playing[:], 0

    for diver, roll in zip(cycle(playing), cycle(rolls)):
        position, load = diver.position, diver.load
        if diver.rising:
            if not position:
                continue
        elif heading:
            diver.rising = heading == "up"
        elif position and (
            False not in taken[position + 1 :]
            or not ((must_carry and not load) or diver.policy.dives_on(diver, in_water, air - load))
        ):
            diver.rising = True
        heading = None
        air -= load

        steps = roll - load
        if steps > 0:
            taken[position] = False
            if diver.rising:
                while steps and position:
                    position -= 1
                    if not taken[position]:
                        steps -= 1
            else:
                space = position
                while steps and space < bottom:
                    space += 1
                    if not taken[space]:
                        position = space
                        steps -= 1
            diver.position = position

        if position:
            taken[position] = True
            here = path[position]
            if here or load:
                choice = diver.policy.search(diver, in_water, air, here, ahead[position])
                if choice:
                    _exchange(diver, path, choice)
        else:
            diver.rising = True
            points[order[playing.index(diver)]] += diver.haul
            brought += load
            in_water.remove(diver)
            if not in_water:
                break
        if air <= 0:
            break
    return points, brought


def _exchange(diver: PlayoutDiver, path: list[float], choice: int) -> None:
    if choice == TAKE:
        item, path[diver.position] = path[diver.position], BLANK
        diver.items.append(item)
    else:
        item = path[diver.position] = min(diver.items)
        diver.items.remove(item)
    diver.load += choice
    diver.haul += choice * item
