"""`doubloon delete`."""

from typing import Any

import click

from doubloon.cli.admin.stores import list_with_archive, require_archive, store_for_command
from doubloon.cli.arguments import checked_id
from doubloon.cli.options import store_settings
from doubloon.cli.progress import count_matches, progress, warn
from doubloon.matches.entries import printable
from doubloon.services import deletion
from doubloon.store import Store


@click.group("delete")
def delete_command() -> None:
    """Delete matches, tournaments or a player permanently."""


@delete_command.command("match")
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@store_settings
def delete_match(ids: tuple[str, ...], **options: Any) -> None:
    """Delete matches, whether live, finished or archived.

    Ratings are recomputed without them. A tournament plays a live one again, and keeps the result
    of a finished one, but its logs then fail their audit.

    The exit status is 1 if any was not found.
    """
    match_ids = list(dict.fromkeys(map(checked_id, ids)))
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
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@store_settings
def delete_tournament(ids: tuple[str, ...], **options: Any) -> None:
    """Delete tournaments, with all their matches. The exit status is 1 if any was not found."""
    tournament_ids = list(dict.fromkeys(map(checked_id, ids)))
    with store_for_command(**options) as store:
        require_archive(store)
        if not _delete_tournaments(store, tournament_ids):
            raise SystemExit(1)


@delete_command.command("player")
@click.argument("name")
@click.option(
    "--with-matches",
    is_flag=True,
    help="Delete every match that names the player too, and their own tournaments.",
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
            organised, naming = deletion.find_tournaments_of(store, name)
            _delete_tournaments(store, organised)
            # Anybody can enter an open tournament, so those are not the player's to take along.
            for tournament_id in naming:
                warn(f"Tournament {tournament_id} names the player, but is another organiser's.")
            all_ids = list_with_archive(store, store.backups.match_ids)
            searched = progress("Searching", all_ids, len(all_ids))
            found, damaged = deletion.find_matches_of(store, name, searched)
            # Rebuilds every game's ratings, as an earlier run may have been cut short.
            deleted = deletion.delete_matches(store, found, store.ratings.games())
            click.echo(f"Deleted {count_matches(len(deleted))}.", err=True)
            for match_id in damaged:
                warn(f"Match {match_id} is damaged, and may name the player too.")
            if damaged:
                raise SystemExit(1)
        if waiting := deletion.seats_in_missing_games(store, name):
            for advice, count in waiting.items():
                warn(f"{name} is still in {count_matches(count)}. {advice} Then run this again.")
            raise SystemExit(1)


def _delete_tournaments(store: Store, tournament_ids: list[str]) -> bool:
    """Returns whether all were found."""
    found_all = True
    for tournament_id in tournament_ids:
        if (matches := deletion.delete_tournament(store, tournament_id)) is None:
            warn(f"There is no tournament {tournament_id}.")
            found_all = False
        else:
            its_matches = count_matches(len(matches))
            click.echo(f"Deleted tournament {tournament_id} and its {its_matches}.", err=True)
    return found_all
