"""The `doubloon arena` command."""

import json
import math
import signal
import sys
from contextlib import ExitStack, closing, redirect_stdout
from types import FrameType

import click

from doubloon.cli.arguments import game_option, game_options
from doubloon.cli.output import private_output
from doubloon.cli.progress import progress
from doubloon.games import AnyGame, current_games
from doubloon.matches.command_schemas import seat_count_error
from doubloon_workers.arena.contest import Contest
from doubloon_workers.arena.entrants import ArenaError, load_entrant
from doubloon_workers.arena.play import MOVE_SECONDS
from doubloon_workers.arena.pool import ProcessDiedError, cores
from doubloon_workers.arena.report import Tally, summary, table

MAX_MATCHES = 10_000_000
INTERRUPTED = 130


@click.command()
@click.argument("players", nargs=-1)
@click.option(
    "--game",
    type=click.Choice(list(current_games()), case_sensitive=False),
    default=next(iter(current_games())),
    help="The game to play.",
)
@click.option("--matches", type=click.IntRange(1, MAX_MATCHES), default=100, help="How many.")
@click.option(
    "--seed", type=click.IntRange(0, 2**53), default=0, help="The first match's; each next adds 1."
)
@game_option
@click.option(
    "--jobs", type=click.IntRange(1, 1024), default=cores(), help="Processes; one for each core."
)
@click.option(
    "--move-seconds",
    type=click.FloatRange(0, 86_400),
    default=MOVE_SECONDS,
    help="The longest that a player may think; 0 for no limit.",
)
@click.option("--logs", metavar="FILE", help="Write the matches' logs here, gzipped if it is .gz.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def arena(
    players: tuple[str, ...],
    game: str,
    matches: int,
    seed: int,
    settings: tuple[str, ...],
    jobs: int,
    move_seconds: float,
    logs: str | None,
    as_json: bool,
) -> None:
    """Play AIs and bots against each other, without a server.

    Name a player for each seat: random, casual, expert, one of the game's fixed strategies, or a
    function from a match to a move, as FILE.py:FUNCTION or MODULE:FUNCTION. With none, expert plays
    casual.

    \b
    doubloon arena expert casual casual casual --matches 1000
    doubloon arena examples/bot.py:dive casual
    """
    rules = current_games()[game]
    players = players or ("expert", *["casual"] * (rules.min_seats - 1))
    if math.isnan(move_seconds):
        raise click.BadParameter("must be a number.", param_hint="--move-seconds")
    _check_players(rules, players)
    contest = Contest(game, players, game_options(rules, settings), move_seconds, logs is not None)
    tallies = [Tally(player) for player in players]
    try:
        _run_contest(contest, range(seed, seed + matches), jobs, logs, tallies)
    except ArenaError as error:
        raise click.ClickException(str(error)) from None
    except ProcessDiedError:
        raise click.ClickException("a process died in a match; --jobs 1 may show why") from None
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
    finally:
        if tallies[-1].matches:
            report = summary(contest, seed, tallies)
            text = json.dumps(report, indent=2) if as_json else table(rules, report)
            click.echo(text, err=logs == "-")


def _check_players(game: AnyGame, players: tuple[str, ...]) -> None:
    try:
        with redirect_stdout(sys.stderr):
            for player in players:
                load_entrant(game.id, player)
    except ArenaError as error:
        raise click.UsageError(str(error)) from None
    if why := seat_count_error(game, len(players)):
        raise click.UsageError(f"{why} Name a player for each.")


def _run_contest(
    contest: Contest, seeds: range, jobs: int, logs: str | None, tallies: list[Tally]
) -> None:
    """Plays the matches, adding each to `tallies` and to the log file.

    After a signal or a bot's failure, the matches so far are kept. If none has finished, an
    existing log file is left as it was.
    """
    recording = stopped = False
    interruption: BaseException | None = None

    def stop(number: int, frame: FrameType | None) -> None:
        nonlocal stopped
        first, stopped = not stopped, True
        if first and not recording:
            raise KeyboardInterrupt

    with ExitStack() as stack:
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.signal(number, stop))
        output = stack.enter_context(private_output(logs)) if logs is not None else None
        outcomes = stack.enter_context(closing(contest.outcomes(seeds, jobs)))
        try:
            for outcome in progress("Playing", outcomes, len(seeds)):
                recording = True
                if output:
                    output.write(outcome.log)
                for tally, result in zip(tallies, outcome.player_results, strict=True):
                    tally.add(result)
                recording = False
                if stopped:
                    raise KeyboardInterrupt
        except (KeyboardInterrupt, ArenaError, ProcessDiedError) as error:
            if not tallies[-1].matches:
                raise
            interruption, stopped = error, True
    if interruption:
        raise interruption
