"""How divers act in a play-out: by comparing the air with what the swim home will take."""

from math import inf
from pathlib import Path
from typing import NamedTuple

from doubloon_workers.ai.deep_sea.model import DROP_CHEAPEST, PASS, TAKE, Swimmer
from doubloon_workers.ai.deep_sea.odds import AVERAGE_ROLL, TURNS_HOME
from doubloon_workers.ai.weights import read_table

TABLE = Path(__file__).with_name("habit.json")


class Habit(NamedTuple):
    """Each number from `settle` on is a multiple of the air needed to get home."""

    diving_growth: float = 0.8
    """The items that a rival on the way down is expected to add."""
    rising_growth: float = 0.4
    lure: float = 0.5
    """How much richer spaces ahead put off the first item."""
    settle: float = 3.0
    """With less air than this, take a first item on the way down."""
    retreat: float = 1.0
    """With less, turn back empty-handed."""
    press_on: float = 1.2
    """With more, dive on though laden."""
    first_margin: float = 0.6
    """With less, even a first item is too heavy."""
    margin: float = 0.5
    """With more, take a further item..."""
    caution: float = 0.5
    """...adding up to this much, as what is already carried outweighs it."""
    jettison: float = 0.8
    """With less, drop an item."""
    despair: float = 0.4
    """With less, give up and take everything, so that the rivals drown too."""


class Routine:
    """The policy of a diver with a habit."""

    def __init__(self, habit: Habit) -> None:
        # Plain attributes are read faster than a tuple's fields.
        self.diving_growth, self.rising_growth, self.lure = habit[:3]
        self.settle, self.retreat, self.press_on = habit[3:6]
        self.first_margin, self.margin, self.caution, self.jettison, self.despair = habit[6:]

    def dives_on(self, diver: Swimmer, out: list[Swimmer], air: int) -> bool:
        load = diver.load
        if load:
            deeper = diver.position + AVERAGE_ROLL
            return air > self.press_on * self._need(diver, out, load + 1, deeper)
        return air > self.retreat * self._need(diver, out, 1, diver.position)

    def search(
        self, diver: Swimmer, out: list[Swimmer], air: int, here: float, ahead: float
    ) -> int:
        load, depth = diver.load, diver.position
        if not here:
            if load > 1:
                need = self._need(diver, out, load, depth)
                if self.despair * need < air < self.jettison * need:
                    return DROP_CHEAPEST
            return PASS
        need = self._need(diver, out, load + 1, depth)
        if load:
            if air > need * (self.margin + self.caution * diver.haul / (diver.haul + here)):
                return TAKE
            if air > self.despair * need:
                return PASS
            return TAKE if air < self.despair * self._need(diver, out, load, depth) else PASS
        if not diver.rising:
            appeal = 1 + self.lure * (here - ahead) / (here + ahead)
            if air > self.settle * appeal * need:
                return PASS
        return PASS if self.despair * need < air < self.first_margin * need else TAKE

    def _need(self, diver: Swimmer, out: list[Swimmer], load: int, depth: int) -> float:
        """What everyone will breathe until the diver is home from this depth with this load."""
        turns = TURNS_HOME[load][depth]
        need = turns * load
        for rival in out:
            if rival is diver:
                continue
            if rival.rising:
                theirs = TURNS_HOME[rival.load][rival.position]
                need += (turns if turns < theirs else theirs) * (rival.load + self.rising_growth)
            else:
                need += turns * (rival.load + self.diving_growth)
        return need


HABIT = Habit(**read_table(TABLE))
BURNER = Routine(Habit(lure=0, settle=inf, retreat=0, press_on=0, despair=inf))
"""Takes every item and stays down, to empty the tank."""


def varied(habit: Habit, *, shallow: float = 1, careful: float = 1) -> Habit:
    """A diver who turns sooner, or wants more air in hand for an item, by these factors."""
    return habit._replace(
        settle=habit.settle * shallow,
        retreat=habit.retreat * shallow,
        margin=habit.margin * careful,
        caution=habit.caution * careful,
    )
