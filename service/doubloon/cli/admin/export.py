"""`doubloon export`."""

import gzip
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import click
import orjson

from doubloon.cli.admin.stores import list_with_archive, store_for_command
from doubloon.cli.options import store_settings
from doubloon.cli.output import keep_previous, private_output, writing
from doubloon.cli.progress import count_matches, progress, warn
from doubloon.games import Json, current_games
from doubloon.games.toolkit import pluralize
from doubloon.logfiles.writer import to_ndjson
from doubloon.matches import Match, Status
from doubloon.services.export import WriteLog, write_backup, write_data_set
from doubloon.services.flat_tables import COLUMNS, TableWriter

BEFORE_DAMAGE = ".before-damage"


@click.command("export")
@click.argument("file", default="-")
@click.option(
    "--game", type=click.Choice(list(current_games()), case_sensitive=False), help="Only this game."
)
@click.option("--finished", is_flag=True, help="Only finished matches.")
@click.option(
    "--listed", is_flag=True, help="Only listed matches. Any filter but --unlisted implies it."
)
@click.option("--unlisted", is_flag=True, help="Include unlisted matches, and their guests' names.")
@click.option(
    "--logs-only", is_flag=True, help="No secrets or token hashes. Any filter implies it."
)
@click.option(
    "--tables",
    type=click.Path(file_okay=False),
    metavar="DIR",
    help="Write the data set as matches.csv, seats.csv and moves.csv in DIR.",
)
@store_settings
def export_command(
    file: str,
    game: str | None,
    finished: bool,
    listed: bool,
    unlisted: bool,
    logs_only: bool,
    tables: str | None,
    **options: Any,
) -> None:
    """Write a backup or, with any filter or --tables, a data set.

    A backup holds every player and match, and the secrets of live matches, webhooks and receipts:
    keep it private. A data set holds only the logs of listed matches. FILE defaults to standard
    output, and is gzipped if its name ends in .gz.
    """
    if listed and unlisted:
        raise click.UsageError("--listed leaves out what --unlisted asks for: give one of them")
    if tables is not None and (file != "-" or not tables):
        raise click.UsageError("--tables takes the name of a directory, and no FILE beside it")

    def wanted(match: Match) -> bool:
        return (
            game in (None, match.game.id)
            and (match.status is Status.FINISHED or not finished)
            and (match.listed or unlisted)
        )

    is_data_set = game or finished or listed or unlisted or logs_only or tables
    with store_for_command(read_only=True, **options) as store:
        match_ids = list_with_archive(store, store.backups.in_rated_order)
        target = file if is_data_set else _safe_target(file, store.players.count(), len(match_ids))
        with_progress = progress("Exporting", match_ids, len(match_ids))
        if is_data_set:
            with _table_files(tables) if tables else _log_file(target) as write:
                exported = write_data_set(store, with_progress, wanted, write, warn)
        else:
            with private_output(target) as output:
                exported = write_backup(store, with_progress, output, warn)
                if exported.found_damage and (kept := keep_previous(target, BEFORE_DAMAGE)):
                    warn(f"The last backup from before the damage is kept as {kept}.")
    if is_data_set:
        share = f"{count_matches(exported.matches)} out of {len(match_ids)}"
        written = "tables" if tables else "a data set"
        click.echo(f"Wrote {written} of {share}, without credentials.", err=True)
    else:
        held = f"{pluralize(exported.players, 'player')} and {count_matches(exported.matches)}"
        live = f"{exported.live_matches} of them live"
        if exported.tournaments:
            live += f", and {pluralize(exported.tournaments, 'tournament')}"
        click.echo(f"Wrote a backup of {held}, {live}. Keep it private.", err=True)
    if exported.found_damage or target != file:
        raise SystemExit(1)


@contextmanager
def _log_file(file: str) -> Iterator[WriteLog]:
    with private_output(file) as output:
        yield lambda match, lines: output.write(to_ndjson(lines))


@contextmanager
def _table_files(directory: str) -> Iterator[WriteLog]:
    """No table is replaced before all are written."""
    with writing(directory):
        Path(directory).mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        outputs = {
            name: stack.enter_context(private_output(str(Path(directory, name))))
            for name in COLUMNS
        }
        with writing(directory):
            yield TableWriter(outputs).add
            for output in outputs.values():
                output.flush()


def _safe_target(file: str, players: int, match_count: int) -> str:
    """Returns another name if `file` is a backup with more players or over twice the matches.

    The store was then probably wiped, and its backup must not replace the good one.
    """
    path = Path(file)
    before = _counts_in(path) if file != "-" and path.is_file() else None
    if not before or (players >= before["players"] and 2 * match_count >= before["matches"]):
        return file
    beside = path.with_name(f"new-{path.name}")
    held = f"{pluralize(before['players'], 'player')} and {count_matches(before['matches'])}"
    warn(f"{file} has {held}, and the store only {players} and {match_count}. Was it wiped?")
    warn(f"That file stays until you remove it, and this backup goes to {beside}.")
    return str(beside)


def _counts_in(path: Path) -> Json | None:
    """Returns the counts in the last line, if the file is a complete backup as we wrote it."""
    opener = gzip.open if path.name.lower().endswith(".gz") else open
    with suppress(OSError, EOFError, zlib.error, ValueError), opener(path, "rb") as file:
        match [orjson.loads(line) for line in deque(file, maxlen=1)]:
            case [{"record": "end", "players": int(players), "matches": int(match_count)}]:
                return {"players": players, "matches": match_count}
    return None
