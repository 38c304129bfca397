"""Where to go: the tile taken, what the rivals can then reach, and the two turns after that."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from math import fsum
from operator import itemgetter

from doubloon.games.vigo.tiles import MAX_HELD, SAILBOAT_POINTS, Tile
from doubloon_workers.ai.search import ranked
from doubloon_workers.ai.vigo.building import best_finish
from doubloon_workers.ai.vigo.ending import (
    REACH,
    STAKE,
    closing_margin,
    sailboat_squares,
    threat,
    totals,
    totals_if_built,
)
from doubloon_workers.ai.vigo.hands import MATES, slots
from doubloon_workers.ai.vigo.outlook import Gains, Outlook

# How many stops, the best at a glance, are looked at closely.
SHORTLIST = 5

_WITHIN_REACH: list[Callable[[list[float]], Iterable[float]]] = [itemgetter(*it) for it in REACH]


class Chart:
    """What each square is worth to one seat."""

    def __init__(self, outlook: Outlook, gains: Gains) -> None:
        self._outlook, self._gains = outlook, gains
        total = fsum(gains[kind] * count for kind, count in outlook.unseen.items())
        unseen = total / max(1, len(outlook.state.unseen))
        self.squares = [
            0 if not tile else gains[tile.kind] if tile.kind else unseen
            for tile in outlook.state.board
        ]

    def pick(self, known: float, revealed: int) -> float:
        """The mean of the best among a tile worth `known` and so many newly turned up."""
        if not revealed:
            return known
        mean, tiles = known, len(self._outlook.state.unseen)
        poorer, all_poorer = tiles, 1.0
        for gain, count in self._richest_first:
            if gain <= known:
                break
            poorer -= count
            before, all_poorer = all_poorer, 1.0
            for drawn in range(revealed):
                all_poorer *= max(0, poorer - drawn) / (tiles - drawn)
            mean += (before - all_poorer) * (gain - known)
        return mean

    @cached_property
    def _richest_first(self) -> list[tuple[float, int]]:
        counts: dict[float, int] = {}
        for kind, count in self._outlook.unseen.items():
            counts[self._gains[kind]] = counts.get(self._gains[kind], 0) + count
        return sorted(counts.items(), reverse=True)


class Navigator:
    """Prices the voyages of the seat to move, in points of lead."""

    def __init__(self, outlook: Outlook, seat: int) -> None:
        self.outlook, self.seat = outlook, seat
        self._state, self._style = outlook.state, outlook.style
        self._menaces = outlook.menaces(seat)
        gains = [outlook.gains(outlook.hands[other], other) for other in outlook.seats]
        self._denials = dict.fromkeys(gains[seat], 0.0)
        self._rival_charts = {}
        mine = self._cravings(gains[seat], seat)
        for rival, menace in self._menaces.items():
            for kind, craving in self._cravings(gains[rival], rival).items():
                self._denials[kind] += menace * craving
            theirs = {kind: gain + menace * mine[kind] for kind, gain in gains[rival].items()}
            self._rival_charts[rival] = Chart(outlook, theirs)
        self._gains = gains[seat]
        self.chart = self._chart(self._gains, at_once=True)
        self._later_charts: dict[str | int | None, Chart] = {}

    def shortlist(self, passing: Mapping[int, Sequence[int]]) -> list[int]:
        """The stops that look best at a glance, given the squares passed on the way to each."""
        later = self._chart_after(None)

        def glance(stop: int) -> float:
            revealed = len(self._unknown(passing[stop]))
            following = later.pick(max(_WITHIN_REACH[stop](later.squares)), revealed)
            return self.chart.squares[stop] + self._style.foresight * following

        return ranked(passing, glance)[:SHORTLIST]

    def landing(self, stop: int, passed: Sequence[int] = ()) -> float:
        """Of taking the tile on `stop` as the turn's last, having turned over those `passed`."""
        return self.chart.squares[stop] - self._exposure(stop) + self.berth(stop, passed)

    def berth(self, stop: int, passed: Sequence[int] = ()) -> float:
        """Of lying on `stop` while the rivals move."""
        revealed = self._unknown(passed)
        gone, replies = [stop], 0.0
        for rival, chart in self._rival_charts.items():
            ship = self._state.players[rival].ship
            if ship is None:
                continue
            worths = chart.squares
            target = max([it for it in REACH[ship] if it not in gone], key=worths.__getitem__)
            shown = sum(square in REACH[ship] for square in revealed)
            replies += self._menaces[rival] * chart.pick(worths[target], shown)
            gone.append(target)
        onward = self.onward(stop, gone, len(revealed))
        return self._style.foresight * onward - self._style.reply * replies

    def onward(self, stop: int, gone: Iterable[int], revealed: int = 0) -> float:
        """Of the best two sails from `stop`, whose tile is in hand, without the tiles `gone`."""
        tile = self._state.board[stop]
        chart = self._chart_after(tile.kind if tile else None)
        worths, foresight = chart.squares.copy(), self._style.foresight
        for square in gone:
            worths[square] = 0
        route, first = max(
            (worths[square] + foresight * max(_WITHIN_REACH[square](worths)), worths[square])
            for square in REACH[stop]
        )
        return route - first + chart.pick(first, revealed)

    def sighting(self, line: Sequence[int], ship: int) -> float:
        """Of turning over `line` before sailing from `ship`: the choice it gives, less rivals'."""
        revealed = self._unknown(line)

        def benefit(chart: Chart, start: int) -> float:
            known = max(_WITHIN_REACH[start](chart.squares))
            return chart.pick(known, sum(it in REACH[start] for it in revealed)) - known

        worth = benefit(self.chart, ship)
        for rival, chart in self._rival_charts.items():
            start = self._state.players[rival].ship
            if start is not None:
                worth -= self._menaces[rival] * benefit(chart, start)
        return worth

    def _unknown(self, squares: Iterable[int]) -> list[int]:
        return [square for square in squares if (it := self._state.board[square]) and not it.kind]

    def _cravings(self, gains: Gains, seat: int) -> Gains:
        """What the seat loses if another takes such a tile: it would spend the turn elsewhere."""
        wage = self.outlook.markets[seat].wage
        return {kind: self._style.denial * max(0, gain - wage) for kind, gain in gains.items()}

    def _chart(self, gains: Gains, *, at_once: bool) -> Chart:
        merits = {kind: gain + self._denials[kind] for kind, gain in gains.items()}
        merits["sailboat"] = self._sailboat_worth(at_once=at_once)
        return Chart(self.outlook, merits)

    def _chart_after(self, kind: str | None) -> Chart:
        """With a tile of this kind in hand, and whatever chest that brings about built."""
        # Kinds that count alike share a chart, but a lock or a key has a mate of its own.
        alike = kind if kind is None or kind in MATES else slots(self.seat)[kind]
        if alike not in self._later_charts:
            gains = self._gains
            if kind:
                held: Sequence[Tile] = [*self._state.players[self.seat].held, Tile(-1, kind)]
                if len(held) > MAX_HELD:
                    held = best_finish(self.outlook, self.seat, held).kept
                gains = self.outlook.gains([tile.kind for tile in held], self.seat, kind)
            self._later_charts[alike] = self._chart(gains, at_once=False)
        return self._later_charts[alike]

    def _sailboat_worth(self, *, at_once: bool) -> float:
        outlook = self.outlook
        if outlook.sailboats > 1:
            edge = max(-1, min(1, outlook.lead(self.seat) / outlook.spread))
            return SAILBOAT_POINTS + self._style.hurry * edge
        if not at_once:
            return STAKE * (closing_margin(totals_if_built(self._state), self.seat) > 0)
        # A shared win is taken only by a seat that cannot hope for more.
        margin = closing_margin(totals(self._state), self.seat)
        wins = margin > 0 or (margin == 0 and outlook.lead(self.seat) <= 0)
        # A known win outweighs any tile, whereas an unseen one is a gamble among others.
        certainty = 10 if outlook.seen["sailboat"] else 1
        return certainty * (STAKE if wins else -STAKE)

    def _exposure(self, stop: int) -> float:
        """The cost of taking the last sailboat but one, if a rival then wins with the last."""
        if self.outlook.sailboats != 2:
            return 0
        squares = sailboat_squares(self._state)
        if stop not in squares or len(squares) < 2:
            return 0
        squares.remove(stop)
        scores = totals(self._state)
        scores[self.seat] = totals_if_built(self._state)[self.seat] + SAILBOAT_POINTS
        return STAKE * threat(self.outlook, self.seat, scores, squares[0])
