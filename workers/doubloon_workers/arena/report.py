"""Adds up each player's results in a contest, and formats them as JSON or as a table."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

from doubloon.games import AnyGame, Json
from doubloon.games.toolkit import pluralize
from doubloon.matches.entries import printable
from doubloon_workers.arena.contest import Contest, PlayerResult

Z_95 = NormalDist().inv_cdf(0.975)


@dataclass
class Tally:
    player: str
    matches: int = 0
    wins: float = 0
    points: int = 0
    decisions: Counter[float] = field(default_factory=Counter)
    """Counts by milliseconds, rounded to two digits so that memory use stays bounded."""

    def add(self, result: PlayerResult) -> None:
        self.matches += 1
        self.wins += result.win
        self.points += result.score
        self.decisions.update(float(f"{1000 * seconds:.2g}") for seconds in result.seconds)

    @property
    def win_rate(self) -> float:
        return self.wins / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval. It errs wide with ties, which vary less than wins and losses."""
        rate, widening = self.win_rate, Z_95**2 / self.matches
        centre = rate + widening / 2
        margin = sqrt(widening * rate * (1 - rate) + widening**2 / 4)
        low, high = (centre - margin) / (1 + widening), (centre + margin) / (1 + widening)
        return max(0.0, low), min(1.0, high)

    def milliseconds(self, share: float) -> float:
        """Returns a quantile of the decisions' CPU times: the median for a `share` of 0.5."""
        left = share * self.decisions.total()
        for milliseconds, count in sorted(self.decisions.items()):
            left -= count
            if left <= 0:
                return milliseconds
        return 0.0


def summary(contest: Contest, seed: int, tallies: list[Tally]) -> Json:
    return {
        "game": contest.game,
        "options": contest.options,
        "matches": tallies[-1].matches,
        "seed": seed,
        "players": [
            {
                "player": tally.player,
                "wins": round(tally.wins, 4),
                "win_rate": round(tally.win_rate, 4),
                "interval": [round(end, 4) for end in tally.interval],
                "mean_score": round(tally.points / tally.matches, 2),
                "median_ms": tally.milliseconds(0.5),
                "p99_ms": tally.milliseconds(0.99),
            }
            for tally in tallies
        ],
    }


def table(game: AnyGame, report: Json) -> str:
    rows = [("Player", "Wins", "95% interval", "Mean score", "Median ms", "99% ms")]
    for it in report["players"]:
        interval = "{:.1%} to {:.1%}".format(*it["interval"])
        figures = f"{it['mean_score']:.1f}", f"{it['median_ms']:g}", f"{it['p99_ms']:g}"
        rows.append((printable(it["player"]), f"{it['win_rate']:.1%}", interval, *figures))
    first, *widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    played = pluralize(report["matches"], "match", "matches")
    return "\n".join(
        [
            f"{game.name}: {played} from seed {report['seed']}, with the seats rotated",
            *(
                "   ".join([name.ljust(first), *map(str.rjust, rest, widths)])
                for name, *rest in rows
            ),
        ]
    )
