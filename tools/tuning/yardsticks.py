"""Measures a game's AI levels, and prints the `yardsticks` that pin their ratings."""

import click

from doubloon.games import AnyGame, current_games
from doubloon.games.yardsticks import Yardsticks
from tools.benchmarks.ai import LOGS, measured
from tools.tuning.support import game_argument, jobs_option


def measure(game: AnyGame, matches: int, jobs: int) -> Yardsticks:
    """Plays the matches of `make bench-ai`, so that the figures are the published ones."""
    tables = (tuple(field.split("_v_")) for field in Yardsticks._fields)
    return Yardsticks(*(round(measured(game, it, matches, jobs).interval[0], 3) for it in tables))


@click.command()
@game_argument
@click.option("--matches", type=click.IntRange(1), default=1000, help="For each pair of levels.")
@jobs_option
def main(game_id: str, matches: int, jobs: int) -> None:
    LOGS.mkdir(parents=True, exist_ok=True)
    click.echo(f"yardsticks = {measure(current_games()[game_id], matches, jobs)}")


if __name__ == "__main__":
    main()
