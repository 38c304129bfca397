"""`doubloon rebuild`."""

from typing import Any

import click

from doubloon.cli.batch import matches, progress, store_for_command, warn
from doubloon.cli.support import store_settings


@click.command("rebuild")
@store_settings
def rebuild_command(**where: Any) -> None:
    """Derive the lists of matches and the workers' outbox from the logs again."""
    added = removed = damaged = 0
    with store_for_command(**where) as store:
        match_ids = store.archive.match_ids()
        for repair in progress("Rebuilding", store.indexes.rebuild(match_ids), len(match_ids)):
            added, removed = added + repair.added, removed + repair.removed
            if repair.damage:
                damaged += 1
                warn(f"Match {repair.match_id} is left as it is. {repair.damage}")
    changes = f"{added} added, {removed} removed"
    click.echo(f"Rebuilt the indexes of {matches(len(match_ids) - damaged)}: {changes}.", err=True)
    if damaged:
        raise SystemExit(1)
