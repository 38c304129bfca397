"""`doubloon export`."""

from collections.abc import Callable, Iterable
from typing import Any, BinaryIO

import click

from doubloon import __version__
from doubloon.cli.destinations import keep_previous, private_output
from doubloon.cli.options import store_settings
from doubloon.cli.progress import matches, progress, warn
from doubloon.cli.stores import store_for_command, whole_archive
from doubloon.games import current_games
from doubloon.games.toolkit import counted
from doubloon.logfiles import backups
from doubloon.logfiles.backups import Account
from doubloon.matches import Match, Status
from doubloon.matches.refusals import RefusedError
from doubloon.store import Store
from doubloon.store.folding import DamagedLogError

BEFORE_DAMAGE = ".before-damage"


@click.command("export")
@click.argument("file", default="-")
@click.option(
    "--game", type=click.Choice(list(current_games()), case_sensitive=False), help="Only this game."
)
@click.option("--finished", is_flag=True, help="Only finished matches.")
@click.option("--listed", is_flag=True, help="Only listed matches, as with any filter.")
@click.option("--unlisted", is_flag=True, help="Unlisted matches too, with their guests' names.")
@click.option("--logs-only", is_flag=True, help="No secrets or token hashes, as with any filter.")
@store_settings
def export_command(
    file: str,
    game: str | None,
    finished: bool,
    listed: bool,
    unlisted: bool,
    logs_only: bool,
    **where: Any,
) -> None:
    """Write a backup or, with any filter, a data set.

    A backup holds every player and match, and live matches' secrets: keep it private. A data set
    holds the logs of listed matches alone. FILE is gzipped if it ends in .gz, and is standard
    output if left out.
    """
    if listed and unlisted:
        raise click.UsageError("--listed leaves out what --unlisted asks for: give one of them")

    def wanted(match: Match) -> bool:
        return (
            game in (None, match.game.id)
            and (match.status is Status.FINISHED or not finished)
            and (match.listed or unlisted)
        )

    with store_for_command(**where) as store:
        whole_archive(store)
        match_ids = store.backups.in_rated_order()
        with private_output(file) as output:
            if game or finished or listed or unlisted or logs_only:
                summary, damaged = _write_data_set(store, match_ids, output, wanted)
            else:
                summary, damaged = _write_backup(store, match_ids, output)
                if damaged and (kept := keep_previous(file, BEFORE_DAMAGE)):
                    warn(f"The last backup from before the damage is kept as {kept}.")
    click.echo(summary, err=True)
    if damaged:
        raise SystemExit(1)


def _write_backup(store: Store, match_ids: list[str], output: BinaryIO) -> tuple[str, bool]:
    """What to say of it, and whether a log was damaged."""
    output.write(backups.opening(__version__) + b"\n")
    players: set[str] = set()
    written, live, damaged = 0, 0, False

    def write_players(accounts: Iterable[Account | None]) -> None:
        for account in accounts:
            if account and account.name not in players:
                output.write(backups.player(account) + b"\n")
                players.add(account.name)

    write_players(store.players.all())
    for match_id in progress("Exporting", match_ids, len(match_ids)):
        lines: list[bytes] = []
        try:
            saved = store.backups.stored(match_id)
            lines = saved.entries
            # Somebody may have registered and joined since the export began.
            names = store.logs.load(match_id).match.player_names
            write_players(store.players.stored(name) for name in names if name not in players)
        except DamagedLogError as error:
            fate = "written as it is, and will not import" if lines else "left out"
            warn(f"Match {match_id} is {fate}. {error}")
            damaged = True
        except RefusedError:
            continue  # It has been deleted meanwhile.
        if not lines:
            continue
        written, live = written + 1, live + (saved.secret is not None)
        output.write(b"\n".join([backups.heading(saved), *lines, b""]))
    output.write(backups.closing(len(players), written) + b"\n")
    held = f"{counted(len(players), 'player')} and {matches(written)}, {live} of them live"
    return f"Wrote a backup of {held}. Keep it private.", damaged


def _write_data_set(
    store: Store, match_ids: list[str], output: BinaryIO, wanted: Callable[[Match], bool]
) -> tuple[str, bool]:
    written, damaged = 0, False
    for match_id in progress("Exporting", match_ids, len(match_ids)):
        try:
            match = store.logs.load(match_id).match
            lines = store.logs.lines(match_id, -1, match.seq) if wanted(match) else []
        except RefusedError:
            continue  # It has been deleted meanwhile.
        except DamagedLogError as error:
            warn(f"Match {match_id} is left out. {error}")
            damaged = True
            continue
        if not lines:
            continue
        if match.open_seats and not (match.listed or match.over):
            warn("An unlisted match with an open seat is left out, as its id lets anybody join.")
            continue
        output.write(b"\n".join([*lines, b""]))
        written += 1
    share = f"{matches(written)} out of {len(match_ids)}"
    return f"Wrote a data set of {share}, without credentials.", damaged
