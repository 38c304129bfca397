"""`doubloon rebuild`."""

from typing import Any

import click

from doubloon.cli.options import store_settings
from doubloon.cli.progress import matches, progress, warn
from doubloon.cli.stores import store_for_command, whole_archive
from doubloon.games import current_games
from doubloon.games.toolkit import pluralize
from doubloon.store import Store


@click.command("rebuild")
@store_settings
def rebuild_command(**where: Any) -> None:
    """Derive the lists, the workers' outbox and the ratings again."""
    damaged, uncounted = 0, []
    with store_for_command(**where) as store:
        whole_archive(store)
        added, removed = store.players.rebuild()
        match_ids = store.backups.match_ids()
        for repair in progress("Rebuilding", store.indexes.rebuild(match_ids), len(match_ids)):
            added, removed = added + repair.added, removed + repair.removed
            if repair.uncounted:
                uncounted.append((repair.uncounted.at, repair.match_id))
            if repair.damage:
                damaged += 1
                warn(f"Match {repair.match_id} is left as it is. {repair.damage}")
        changes = f"{added} added, {removed} removed"
        click.echo(
            f"Rebuilt the indexes of {matches(len(match_ids) - damaged)}: {changes}.", err=True
        )
        click.echo(_rebuild_ratings(store, [it for _, it in sorted(uncounted)]), err=True)
    if damaged:
        raise SystemExit(1)


def _rebuild_ratings(store: Store, uncounted: list[str]) -> str:
    repaired = sum(map(store.ratings.rebuild, current_games()))
    late = sum(map(store.ratings.add_result, store.events.load_readable(uncounted)))
    return f"Rebuilt the ratings: {repaired} put right, {pluralize(late, 'result')} newly counted."
