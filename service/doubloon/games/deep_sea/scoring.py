"""The end of a dive, and of the game."""

from doubloon.games.deep_sea.events import evolve
from doubloon.games.deep_sea.state import AIR, DIVES, LEVELS, STACK_SIZE, Diver, State
from doubloon.games.protocol import Chance, Event
from doubloon.games.toolkit import Story, rank


def score(state: State, chance: Chance) -> list[Event]:
    story = Story(state, evolve)
    for seat, diver in enumerate(state.divers):
        if diver.aboard:
            total = sum(chip.value for chip in diver.banked)
            story.tell("diver_scored", seat=seat, points=total - diver.score, score=total)

    stranded = [seat for seat, diver in enumerate(state.divers) if not diver.aboard]
    stranded.sort(key=lambda seat: -state.divers[seat].position)
    _sink(story, stranded)
    story.tell("dive_cleared", air=AIR)

    if state.dive == DIVES or not story.state.path:
        story.tell("divers_ranked", ranks=rank([_merit(diver) for diver in story.state.divers]))
    else:
        story.tell("dive_started", dive=state.dive + 1)
        story.tell("turn_started", seat=stranded[0] if stranded else state.last_aboard)
    return story.events


def _sink(story: Story[State], stranded: list[int]) -> None:
    lost: list[int] = []
    for seat in stranded:
        levels = [level for item in story.state.divers[seat].carrying for level in item]
        story.tell("diver_stranded", seat=seat, levels=levels)
        lost += levels
    if lost:
        stacks = [lost[start : start + STACK_SIZE] for start in range(0, len(lost), STACK_SIZE)]
        story.tell("chips_sank", stacks=stacks)


def _merit(diver: Diver) -> tuple[int, ...]:
    levels = [chip.level for chip in diver.banked]
    return diver.score, *(levels.count(level) for level in reversed(LEVELS))
