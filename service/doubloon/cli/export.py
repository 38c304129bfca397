"""`doubloon export`."""

import gzip
import zlib
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import click
import orjson

from doubloon import __version__
from doubloon.cli.destinations import keep_previous, private_output
from doubloon.cli.options import store_settings
from doubloon.cli.progress import matches, progress, warn
from doubloon.cli.stores import store_for_command, whole_archive
from doubloon.games import Json, current_games
from doubloon.games.toolkit import pluralize
from doubloon.logfiles import backups
from doubloon.logfiles.backups import Account
from doubloon.logfiles.writer import to_ndjson
from doubloon.matches import Match, Status
from doubloon.matches.refusals import RefusedError
from doubloon.store import Store
from doubloon.store.log.cache import DamagedLogError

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

    is_data_set = game or finished or listed or unlisted or logs_only
    with store_for_command(**where) as store:
        whole_archive(store)
        match_ids = store.backups.in_rated_order()
        target = file if is_data_set else _safe_target(file, store.players.count(), len(match_ids))
        with private_output(target) as output:
            if is_data_set:
                summary, damaged = _write_data_set(store, match_ids, output, wanted)
            else:
                summary, damaged = _write_backup(store, match_ids, output)
                if damaged and (kept := keep_previous(target, BEFORE_DAMAGE)):
                    warn(f"The last backup from before the damage is kept as {kept}.")
    click.echo(summary, err=True)
    if damaged or target != file:
        raise SystemExit(1)


def _safe_target(file: str, players: int, match_count: int) -> str:
    """A store never loses a player, and seldom half its matches, unless it was wiped."""
    path = Path(file)
    before = _counts_in(path) if file != "-" and path.is_file() else None
    if not before or (players >= before["players"] and 2 * match_count >= before["matches"]):
        return file
    beside = path.with_name(f"new-{path.name}")
    held = f"{pluralize(before['players'], 'player')} and {matches(before['matches'])}"
    warn(f"{file} has {held}, and the store only {players} and {match_count}. Was it wiped?")
    warn(f"That file stays until you remove it, and this backup goes to {beside}.")
    return str(beside)


def _counts_in(path: Path) -> Json | None:
    """Those of its last line, if the file is a whole backup as we wrote it."""
    opener = gzip.open if path.name.lower().endswith(".gz") else open
    with suppress(OSError, EOFError, zlib.error, ValueError), opener(path, "rb") as file:
        match [orjson.loads(line) for line in deque(file, maxlen=1)]:
            case [{"record": "end", "players": int(players), "matches": int(match_count)}]:
                return {"players": players, "matches": match_count}
    return None


def _write_backup(store: Store, match_ids: list[str], output: BinaryIO) -> tuple[str, bool]:
    """What to say of it, and whether a log was damaged."""
    output.write(to_ndjson([backups.header_line(__version__)]))
    players: set[str] = set()
    written, live, damaged = 0, 0, False

    def write_players(accounts: Iterable[Account | None]) -> None:
        for account in accounts:
            if account and account.name not in players:
                output.write(to_ndjson([backups.player_line(account)]))
                players.add(account.name)

    write_players(store.players.all())
    for match_id in progress("Exporting", match_ids, len(match_ids)):
        lines: list[bytes] = []
        try:
            saved = store.backups.read_match(match_id)
            lines = saved.entries
            # Somebody may have registered and joined since the export began.
            names = store.events.load(match_id).match.player_names
            write_players(
                store.players.find_including_deleted(name) for name in names if name not in players
            )
        except DamagedLogError as error:
            fate = "written as it is, and will not import" if lines else "left out"
            warn(f"Match {match_id} is {fate}. {error}")
            damaged = True
        except RefusedError:
            continue  # It has been deleted meanwhile.
        if not lines:
            continue
        written, live = written + 1, live + (saved.secret is not None)
        output.write(to_ndjson([backups.match_line(saved), *lines]))
    output.write(to_ndjson([backups.footer_line(len(players), written)]))
    held = f"{pluralize(len(players), 'player')} and {matches(written)}, {live} of them live"
    return f"Wrote a backup of {held}. Keep it private.", damaged


def _write_data_set(
    store: Store, match_ids: list[str], output: BinaryIO, wanted: Callable[[Match], bool]
) -> tuple[str, bool]:
    written, damaged = 0, False
    for match_id in progress("Exporting", match_ids, len(match_ids)):
        try:
            match = store.events.load(match_id).match
            lines = store.events.lines(match_id, -1, match.seq) if wanted(match) else []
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
        output.write(to_ndjson(lines))
        written += 1
    share = f"{matches(written)} out of {len(match_ids)}"
    return f"Wrote a data set of {share}, without credentials.", damaged
