"""`doubloon delete`."""

from typing import Any

import click

from doubloon.cli.options import store_settings
from doubloon.cli.progress import matches, progress, warn
from doubloon.cli.stores import store_for_command, whole_archive
from doubloon.games import current_games
from doubloon.matches.entries import MATCH_ID, printable
from doubloon.matches.players import player_id
from doubloon.matches.refusals import RefusedError
from doubloon.services import players
from doubloon.store import Store
from doubloon.store.log.cache import DamagedLogError


@click.group("delete")
def delete_command() -> None:
    """Delete matches or a player, for good."""


@delete_command.command("match")
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@store_settings
def delete_match(ids: tuple[str, ...], **where: Any) -> None:
    """Delete matches, live, finished or archived.

    Ratings become what they would be without them. The exit status is 1 if any was not found.
    """
    match_ids = list(dict.fromkeys(map(_match_id, ids)))
    with store_for_command(**where) as store:
        whole_archive(store)
        deleted = _delete(store, match_ids, set())
    for match_id in match_ids:
        if match_id not in deleted:
            warn(f"There is no match {match_id}.")
    click.echo(f"Deleted {matches(len(deleted))}.", err=True)
    if len(deleted) < len(match_ids):
        raise SystemExit(1)


@delete_command.command("player")
@click.argument("name")
@click.option("--with-matches", is_flag=True, help="Delete every match that names the player too.")
@store_settings
def delete_player(name: str, with_matches: bool, **where: Any) -> None:
    """Delete a player, who resigns their live matches.

    Their key stops working, they leave the queue and the leaderboards, and nobody can register
    their name again. Logs cannot be edited, so those that they played in still show it.
    """
    with store_for_command(**where) as store:
        if with_matches:
            whole_archive(store)
        account = store.players.delete(name)
        if account is None:
            raise click.ClickException(printable(f"there is no player named {name}"))
        left = players.leave_everything(store, account.name)
        click.echo(f"Deleted {account.name}, who left {matches(left)} under way.", err=True)
        if with_matches:
            naming, damaged = _naming(store, account.name)
            # Every game, as an earlier run may have been cut short.
            deleted = _delete(store, naming, set(current_games()))
            click.echo(f"Deleted {matches(len(deleted))}.", err=True)
            for match_id in damaged:
                warn(f"Match {match_id} is damaged, and may name the player too.")
            if damaged:
                raise SystemExit(1)


def _match_id(given: str) -> str:
    match_id = given.strip().lower()
    if not MATCH_ID.fullmatch(match_id):
        why = f"{given[:80]!r} is no match's id, which has 24 letters and digits"
        raise click.BadParameter(why, param_hint="ID")
    return match_id


def _naming(store: Store, name: str) -> tuple[list[str], list[str]]:
    """The matches that name the player, and those that are too damaged to tell."""
    match_ids, naming, damaged = store.backups.match_ids(), [], []
    for match_id in progress("Searching", match_ids, len(match_ids)):
        try:
            record = store.events.load(match_id)
        except RefusedError:
            continue
        except DamagedLogError:
            damaged.append(match_id)
            continue
        if record.foreign:
            continue
        match = record.match
        # A fork's log starts with its parent's, and so names that one's players too.
        seats = [*match.seats, *(seat for it in match.ancestors for seat in it.seats)]
        if any(it["kind"] == "player" and player_id(it["name"]) == player_id(name) for it in seats):
            naming.append(match_id)
    return naming, damaged


def _delete(store: Store, match_ids: list[str], games: set[str]) -> set[str]:
    """Then rebuilds the ratings of `games`, and of those in which the matches counted."""
    deleted = set()
    for match_id in match_ids:
        found, rated_in = store.removal.delete(match_id)
        games = games | rated_in
        if found:
            deleted.add(match_id)
    for game in games:
        store.ratings.rebuild(game)
    return deleted
