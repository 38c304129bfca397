"""Scores a dive, and ranks the divers after the last one."""

from doubloon.games.deep_sea.events import evolve
from doubloon.games.deep_sea.state import AIR, DIVES, LEVELS, STACK_SIZE, Diver, State
from doubloon.games.protocol import Chance, Event
from doubloon.games.toolkit import PendingEvents, rank


def score(state: State, chance: Chance) -> list[Event]:
    pending = PendingEvents(state, evolve)
    for seat, diver in enumerate(state.divers):
        if diver.aboard:
            total = sum(chip.value for chip in diver.banked)
            pending.emit("diver_scored", seat=seat, points=total - diver.score, score=total)

    stranded = [seat for seat, diver in enumerate(state.divers) if not diver.aboard]
    stranded.sort(key=lambda seat: -state.divers[seat].position)
    _sink(pending, stranded)
    pending.emit("dive_cleared", air=AIR)

    if state.dive == DIVES or not pending.state.path:
        pending.emit(
            "divers_ranked", ranks=rank([_ranking_key(diver) for diver in pending.state.divers])
        )
    else:
        pending.emit("dive_started", dive=state.dive + 1)
        pending.emit("turn_started", seat=stranded[0] if stranded else state.last_aboard)
    return pending.events


def _sink(pending: PendingEvents[State], stranded: list[int]) -> None:
    lost: list[int] = []
    for seat in stranded:
        levels = [level for item in pending.state.divers[seat].carrying for level in item]
        pending.emit("diver_stranded", seat=seat, levels=levels)
        lost += levels
    if lost:
        stacks = [lost[start : start + STACK_SIZE] for start in range(0, len(lost), STACK_SIZE)]
        pending.emit("chips_sank", stacks=stacks)


def _ranking_key(diver: Diver) -> tuple[int, ...]:
    levels = [chip.level for chip in diver.banked]
    return diver.score, *(levels.count(level) for level in reversed(LEVELS))
