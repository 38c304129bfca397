"""Evaluates each seat's hand, given the tiles that are left on the board."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import fsum, sqrt

from doubloon.games.toolkit import seats_from
from doubloon.games.vigo.state import MAX_IDLE_ROUNDS, State, sailboats_taken
from doubloon.games.vigo.tiles import (
    COLOURS,
    IN_CHEST,
    KINDS,
    PIECES,
    SAILBOAT_POINTS,
    SAILBOATS,
    TREASURES,
)
from doubloon_workers.ai.vigo.hands import (
    AMPLE_TURNS,
    COUNTERPARTS,
    DOLPHIN,
    EMPTY,
    FITTED_KEY,
    FULL_CHEST,
    HALF_FOUND_TURNS,
    OTHER,
    OWN,
    PIRATE,
    Conditions,
    Counts,
    chest_value,
    count_slots,
    slots,
)
from doubloon_workers.ai.vigo.style import Style

Gains = dict[str, float]
"""For each kind of tile, the value that taking one from the board would add."""

NOTHING = (0, 0, 0, 0)
MIN_TURN_COST = 21
# The rough share of its supply that a group gains, used to choose the groups to plan for.
LIKELY_FOUND = 0.6
# The share of pieces that are taken. The rest lie too far out of the way.
PICKED_UP = 0.85
# How likely a brown piece is to be picked as a filler, relative to a coloured one.
BROWN_APPEAL = 0.2
# The turns that a leader needs to fetch a sailboat whose square is known.
TURNS_PER_SAILBOAT = 3
# The spread of the final lead, in points for the square root of the pieces still to be taken.
SPREAD_PER_PIECE = 60
MIN_SPREAD = 40

_COLOURED = [[kind for kind in PIECES if KINDS[kind].colour == colour] for colour in COLOURS]


class Evaluator:
    def __init__(self, state: State, style: Style) -> None:
        self.state, self.style = state, style
        self.seats = range(len(state.players))
        self.hands = [[tile.kind for tile in player.held] for player in state.players]
        self.seen = Counter([tile.kind for tile in state.board if tile and tile.kind])
        self.unseen = Counter(state.unseen)
        self.left = self.seen + self.unseen
        self.sailboats = SAILBOATS - sailboats_taken(state)
        self.pieces = sum(count for kind, count in self.left.items() if kind in PIECES)
        self.turns = self._turns_left()
        self._capture_rate = min(1, style.capture_rate * sqrt(2 / len(self.seats)))
        self.supply = [
            self._capture_rate * (self.seen[kind] + min(1, style.unseen_weight) * self.unseen[kind])
            for kind in TREASURES
        ]
        """For each treasure, how many more a seat that collects it can expect."""
        self.conditions = self._conditions()

    def worth(self, kinds: Sequence[str], seat: int) -> float:
        return self._worth(count_slots(kinds, seat), self.supply, seat)

    def gains(self, kinds: Sequence[str], seat: int, taken: str | None = None) -> Gains:
        """Returns the gains of a seat that holds `kinds`, after a `taken` tile leaves the board."""
        counts, slot_of = count_slots(kinds, seat), slots(seat)
        supply = self._supply_after(self.supply, taken)
        now = self._worth(counts, supply, seat)
        by_slot: dict[tuple[int, bool], float] = {}
        gains: Gains = {}
        for kind in self.left:
            slot, fits = change = slot_of[kind], COUNTERPARTS.get(kind) in kinds
            if change not in by_slot:
                more = counts.copy()
                more[slot] += 1
                more[FITTED_KEY] += fits
                by_slot[change] = max(
                    0, self._worth(more, self._supply_after(supply, kind), seat) - now
                )
            gains[kind] = by_slot[change]
        gains["sailboat"] = SAILBOAT_POINTS
        return gains

    def event_worth(self, slot: int, seat: int) -> float:
        """Values a held `DOLPHIN` or `PIRATE`: less near the end, with no time to await a use."""
        rivals = len(self.seats) - 1
        extra = self.style.dolphin if slot == DOLPHIN else self.style.pirate * (1 + 1 / rivals) / 2
        return self.conditions[seat].turn_cost + extra * min(1, 0.5 + self.turns / AMPLE_TURNS)

    @cached_property
    def standings(self) -> list[float]:
        """Each seat's score plus the value of its hand."""
        players = self.state.players
        return [players[seat].score + self.worth(self.hands[seat], seat) for seat in self.seats]

    @cached_property
    def spread(self) -> float:
        """How far the rest of the game can still move one seat's lead over another, in points."""
        return MIN_SPREAD + SPREAD_PER_PIECE * sqrt(2 * self.turns)

    def lead(self, seat: int) -> float:
        return self.standings[seat] - max(self.standings[rival] for rival in self.rivals(seat))

    def rivals(self, seat: int) -> list[int]:
        """Returns the other seats, in the order of their turns."""
        return seats_from(seat, len(self.seats))[1:]

    def rival_weights(self, seat: int) -> dict[int, float]:
        """Returns how much each rival's points matter, leaders' most. The weights add up to 1."""
        rivals = self.rivals(seat)
        top = max(self.standings[rival] for rival in rivals)
        gaps = [(top - self.standings[rival]) / self.spread for rival in rivals]
        odds = [1 / (1 + 2 * gap * gap + gap) for gap in gaps]
        total = fsum(odds)
        return {rival: own / total for rival, own in zip(rivals, odds, strict=True)}

    def _turns_left(self) -> float:
        """Estimates how many more pieces each seat will take."""
        if self.state.idle_rounds >= MAX_IDLE_ROUNDS:
            return 0
        before_the_end = self.sailboats / (self.sailboats + 1)
        turns = PICKED_UP * self.pieces * before_the_end / len(self.seats)
        if self.unseen["sailboat"]:
            return turns
        return min(turns, TURNS_PER_SAILBOAT * self.sailboats * self.sailboats - 1)

    def _conditions(self) -> list[Conditions]:
        colours = [sum(self.left[kind] for kind in kinds) for kinds in _COLOURED]
        coloured = sum(colours)
        brown = BROWN_APPEAL * (self.pieces - coloured) + 0.01
        turns = min(AMPLE_TURNS, round(self.turns))
        # A turn costs its share of the new chest that it could have begun.
        group = max(1, max(self.supply) * FULL_CHEST / (FULL_CHEST + HALF_FOUND_TURNS))
        conditions = []
        for seat in self.seats:
            own, other = colours[seat], coloured - colours[seat]
            points = IN_CHEST.own * own + IN_CHEST.other * other + IN_CHEST.brown * brown
            filler = round(points / (own + other + brown))
            earned = group * (IN_CHEST.brown * group + filler * (FULL_CHEST - group)) / FULL_CHEST
            turn_cost = self.style.turn_cost * earned * min(1, self.turns / AMPLE_TURNS)
            # Rounded to a multiple of 3, so that more plans are found in the cache.
            conditions.append(
                Conditions(filler, max(MIN_TURN_COST, 3 * round(turn_cost / 3)), turns)
            )
        return conditions

    def _supply_after(self, supply: list[float], taken: str | None) -> list[float]:
        if taken not in TREASURES:
            return supply
        less, slot = supply.copy(), TREASURES.index(taken)
        share = 1 if self.seen[taken] else min(1, self.style.unseen_weight)
        less[slot] = max(0, less[slot] - self._capture_rate * share)
        return less

    def _worth(self, counts: Counts, supply: list[float], seat: int) -> float:
        """Values a chest on either of the two best treasures, possibly keeping the other back."""
        conditions = self.conditions[seat]
        promise = [count + LIKELY_FOUND * more for count, more in zip(counts, supply, strict=False)]
        first = promise.index(max(promise))
        promise[first] = -1
        second = promise.index(max(promise))
        own, other, keys = counts[OWN], counts[OTHER], counts[FITTED_KEY]
        browns = sum(counts[:OWN]) + counts[EMPTY]

        worth = 0.0
        for lead, spare in ((first, second), (second, first)):
            group, kept = counts[lead], counts[spare]
            if lead == second and not group:
                break
            rest = (own, other, browns - group, keys)
            worth = max(worth, chest_value(group, supply[lead], rest, FULL_CHEST, conditions))
            if group > 1 and kept > 1 and conditions.turns > 3:
                rest = (own, other, browns - group - kept, keys)
                later = chest_value(kept, supply[spare], NOTHING, FULL_CHEST, conditions)
                later -= chest_value(0, max(supply), NOTHING, FULL_CHEST, conditions)
                sooner = chest_value(group, supply[lead], rest, FULL_CHEST - kept, conditions)
                worth = max(worth, sooner + later)
        choice = counts[second] * promise[second] * conditions.turns / AMPLE_TURNS
        worth += self.style.second_group * choice
        for slot in (DOLPHIN, PIRATE):
            if counts[slot]:
                worth += counts[slot] * self.event_worth(slot, seat)
        return worth
