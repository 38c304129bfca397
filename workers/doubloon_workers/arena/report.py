"""A contest's results, as JSON and for a terminal."""

from doubloon.games import AnyGame, Json
from doubloon.games.toolkit import counted
from doubloon.matches.entries import printable
from doubloon_workers.arena.contest import Contest
from doubloon_workers.arena.tally import Tally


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
    played = counted(report["matches"], "match", "matches")
    return "\n".join(
        [
            f"{game.name}: {played} from seed {report['seed']}, with the seats rotated",
            *(
                "   ".join([name.ljust(first), *map(str.rjust, rest, widths)])
                for name, *rest in rows
            ),
        ]
    )
