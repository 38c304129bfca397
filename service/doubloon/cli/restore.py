"""`doubloon import`."""

from collections import Counter
from itertools import chain, islice
from typing import Any

import click

from doubloon.cli.batch import matches, progress, store_for_command, warn
from doubloon.cli.sources import chunks_of, reading
from doubloon.cli.support import store_settings
from doubloon.games.toolkit import listed
from doubloon.logfiles import backups
from doubloon.store import Store
from doubloon.store.archive import RestoreError


@click.command("import")
@click.argument("file", default="-")
@store_settings
def import_command(file: str, **where: Any) -> None:
    """Audit a backup's matches, and add what the store lacks of them.

    FILE may also be a data set or one log, whose matches are over. It is standard input if left
    out. No log is ever replaced, so running this twice is harmless. The exit status is 1 if a
    match was refused, and 2 if the file could not be read to its end.
    """
    outcomes: Counter[str] = Counter()
    with reading(file):
        logs = backups.read_saved(chunks_of(file))
        # Before a store is made for it.
        first = list(islice(logs, 1))
        with store_for_command(create=True, **where) as store:
            try:
                for number, saved in enumerate(progress("Importing", chain(first, logs)), 1):
                    outcomes[_restore(store, saved, number)] += 1
            finally:
                tally = listed(f"{count} {outcome}" for outcome, count in outcomes.items())
                click.echo(f"Read {matches(outcomes.total())}: {tally or 'none'}.", err=True)
    if outcomes["refused"]:
        raise SystemExit(1)


def _restore(store: Store, saved: backups.Saved, number: int) -> str:
    try:
        return store.archive.restore(saved)
    except RestoreError as error:
        name = f"Match {saved.id}" if saved.id else f"Log {number} of the file"
        warn(f"{name} is refused. {error}")
        return "refused"
