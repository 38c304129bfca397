"""`doubloon set-aside`."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import click

from doubloon.cli.options import store_settings
from doubloon.cli.progress import matches
from doubloon.cli.stores import store_for_command
from doubloon.matches.refusals import RefusedError
from doubloon.store import Store
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.work.outbox import Work, due_work


@click.command("set-aside")
@click.option("--retry", is_flag=True, help="Try them again now, as after an upgrade.")
@store_settings
def set_aside_command(retry: bool, **where: Any) -> None:
    """List the matches that are damaged or keep failing.

    The exit status is 1 if there are any.
    """
    with store_for_command(**where) as store:
        if retry:
            for notice in list(store.set_aside.all()):
                _retry(store, notice.match)
        notices = sorted(store.set_aside.all(), key=lambda notice: notice.since)
    for match_id, since, cause in notices:
        time = datetime.fromtimestamp(since / 1000, UTC)
        click.echo(f"{match_id}  {time:%Y-%m-%dT%H:%M:%SZ}  {cause}")
    click.echo(f"{matches(len(notices))} set aside.", err=True)
    if notices:
        raise SystemExit(1)


def _retry(store: Store, match_id: str) -> None:
    store.set_aside.clear(match_id)
    # A log that is still damaged puts itself back on the list.
    with suppress(DamagedLogError, RefusedError):
        match = store.events.load_uncached(match_id).match
        store.outbox.postpone(due_work(match) or Work.CLOCK, match_id, 0)
