"""`doubloon delete`."""

from typing import Any

import click

from doubloon.cli.options import store_settings
from doubloon.cli.progress import count_matches, progress, warn
from doubloon.cli.stores import require_archive, store_for_command
from doubloon.games import current_games
from doubloon.games.toolkit import pluralize
from doubloon.matches.entries import MATCH_ID, printable
from doubloon.services import deletion


@click.group("delete")
def delete_command() -> None:
    """Delete matches, a tournament or a player permanently."""


@delete_command.command("match")
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@store_settings
def delete_match(ids: tuple[str, ...], **options: Any) -> None:
    """Delete matches, whether live, finished or archived.

    Ratings are recomputed without them. A tournament plays a live one again, and keeps the result
    of a finished one, but its logs then fail their audit.

    The exit status is 1 if any was not found.
    """
    match_ids = list(dict.fromkeys(map(_checked_id, ids)))
    with store_for_command(**options) as store:
        require_archive(store)
        deleted = deletion.delete_matches(store, match_ids)
    for match_id in match_ids:
        if match_id not in deleted:
            warn(f"There is no match {match_id}.")
    click.echo(f"Deleted {count_matches(len(deleted))}.", err=True)
    if len(deleted) < len(match_ids):
        raise SystemExit(1)


@delete_command.command("tournament")
@click.argument("tournament_id", metavar="ID")
@store_settings
def delete_tournament(tournament_id: str, **options: Any) -> None:
    """Delete a tournament, with all its matches."""
    tournament_id = _checked_id(tournament_id)
    with store_for_command(**options) as store:
        require_archive(store)
        deleted = deletion.delete_tournament(store, tournament_id)
    if deleted is None:
        raise click.ClickException(f"there is no tournament {tournament_id}")
    click.echo(f"Deleted the tournament and its {count_matches(len(deleted))}.", err=True)


@delete_command.command("player")
@click.argument("name")
@click.option(
    "--with-matches",
    is_flag=True,
    help="Delete every match and tournament that names the player too.",
)
@store_settings
def delete_player(name: str, with_matches: bool, **options: Any) -> None:
    """Delete a player, who resigns their live matches.

    Their key stops working, they leave the queue, their tournaments and the leaderboards, and
    nobody can register their name again. The unfinished tournaments that they organise are
    cancelled. Logs cannot be edited, so the logs of their matches still show the name.
    """
    with store_for_command(**options) as store:
        if with_matches:
            require_archive(store)
        deleted_player = deletion.delete_player(store, name)
        if deleted_player is None:
            raise click.ClickException(printable(f"there is no player named {name}"))
        name, left = deleted_player
        click.echo(f"Deleted {name}, who left {count_matches(left)} under way.", err=True)
        if with_matches:
            if tournaments := deletion.delete_tournaments_naming(store, name):
                click.echo(f"Deleted {pluralize(tournaments, 'tournament')}.", err=True)
            all_ids = store.backups.match_ids()
            searched = progress("Searching", all_ids, len(all_ids))
            found, damaged = deletion.find_matches_of(store, name, searched)
            # Rebuilds every game's ratings, as an earlier run may have been cut short.
            deleted = deletion.delete_matches(store, found, current_games())
            click.echo(f"Deleted {count_matches(len(deleted))}.", err=True)
            for match_id in damaged:
                warn(f"Match {match_id} is damaged, and may name the player too.")
            if damaged:
                raise SystemExit(1)


def _checked_id(given: str) -> str:
    match_id = given.strip().lower()
    if not MATCH_ID.fullmatch(match_id):
        why = f"{given[:80]!r} is no id, which has 24 letters and digits"
        raise click.BadParameter(why, param_hint="ID")
    return match_id
