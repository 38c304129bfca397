"""Points, tie-breaks and ranks. All are exact, so that every auditor gets the same ties."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple


@dataclass
class Tally:
    """One entrant's results. Beating a rival in a match is two half-wins, and a tie is one."""

    matches: int = 0
    wins: int = 0
    forfeits: int = 0
    byes: int = 0
    half_wins: int = 0
    met: Counter[str] = field(default_factory=Counter)
    """The matches with each rival."""
    half_wins_over: Counter[str] = field(default_factory=Counter)

    def score(self, seats: int) -> int:
        """The points, in half-wins. A bye is worth a tie in each of a table's matches.

        It counts only once the entrant has played a match, or staying away would pay.
        """
        has_played = self.matches > self.forfeits
        return self.half_wins + has_played * self.byes * seats * (seats - 1)


class Standing(NamedTuple):
    rank: int
    name: str
    points: Fraction
    matches: int
    wins: int
    forfeits: int
    byes: int
    buchholz: Fraction
    sonneborn_berger: Fraction
    withdrawn: bool


def add_result(
    tallies: Mapping[str, Tally],
    names: Sequence[str],
    ranks: Sequence[int],
    forfeited: Sequence[int],
) -> None:
    for seat, name in enumerate(names):
        tally, played = tallies[name], seat not in forfeited
        tally.matches += 1
        tally.forfeits += not played
        tally.wins += played and ranks[seat] == 1
        for rival, rivals_rank in zip(names, ranks, strict=True):
            if rival != name:
                half_wins = (ranks[seat] < rivals_rank) + (ranks[seat] <= rivals_rank)
                tally.met[rival] += 1
                tally.half_wins += played * half_wins
                tally.half_wins_over[rival] += played * half_wins


def standings(
    tallies: Mapping[str, Tally], seats: int, withdrawn: Collection[str]
) -> list[Standing]:
    """Best first. Entrants who tie in everything share a rank, and keep the order of `tallies`."""
    rivals, scores = seats - 1, {name: it.score(seats) for name, it in tallies.items()}
    point = 2 * rivals

    def weighted(weights: Counter[str]) -> int:
        return sum(scores[rival] * weight for rival, weight in weights.items())

    keys = [
        (scores[name], weighted(it.met), weighted(it.half_wins_over), it.wins, -it.forfeits)
        for name, it in tallies.items()
    ]
    ascending = sorted(keys)
    places = [1 + len(keys) - bisect_right(ascending, key) for key in keys]
    rows = [
        Standing(
            place,
            name,
            Fraction(score, point),
            tally.matches,
            tally.wins,
            tally.forfeits,
            tally.byes,
            Fraction(buchholz, point * rivals),
            Fraction(sonneborn_berger, point * point),
            name in withdrawn,
        )
        for place, (name, tally), (score, buchholz, sonneborn_berger, *_) in zip(
            places, tallies.items(), keys, strict=True
        )
    ]
    return sorted(rows, key=lambda row: row.rank)
