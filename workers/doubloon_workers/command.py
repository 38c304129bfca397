"""`doubloon worker`."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from doubloon.cli.options import (
    ai_workers_setting,
    archive_after_setting,
    log_settings,
    redis_settings,
    setting,
    webhook_networks_setting,
)
from doubloon.cli.signals import stoppable
from doubloon.redisclient.connection import address
from doubloon.runtime.service import Settings
from doubloon.runtime.store_check import check_archive, check_store
from doubloon.runtime.store_settings import StoreSettings
from doubloon.runtime.supervisor import Supervisor
from doubloon.runtime.worker_processes import worker_children
from doubloon.store import Location, Store


@click.command()
@setting("--redis-url", required=True, metavar="URL", help="The Redis or Valkey of the service.")
@redis_settings
@ai_workers_setting
@archive_after_setting
@webhook_networks_setting
@log_settings
@click.option(
    "--check",
    is_flag=True,
    help="Start nothing: exit with 0 if the store and this host's workers are well, else with 1.",
)
def worker(
    ai_workers: int,
    archive_after_days: float | None,
    webhook_networks: Sequence[str],
    check: bool,
    **options: Any,
) -> None:
    """Run workers alone, for a server on another machine."""
    settings = StoreSettings(Path(), **options)
    location = settings.location(options["redis_url"])
    if check:
        _check(location, settings.allow_data_loss)
        return
    supervisor = Supervisor()
    with stoppable():
        # `--ai-workers 0` comes from an environment shared with a server that starts none.
        count = ai_workers or Settings.ai_workers
        children = worker_children(location, count, archive_after_days, webhook_networks)
        check_store(location, allow_data_loss=settings.allow_data_loss)
        check_archive(location)
        try:
            supervisor.start(*children)
            with closing(Store.at(location)) as store:
                supervisor.wait_until(lambda: not store.health.is_waiting_for_this_host())
            click.echo(f"Working for {address(location.url)}. Ctrl-C stops it.")
            supervisor.supervise()
        finally:
            supervisor.stop()


def _check(location: Location, allow_data_loss: bool) -> None:
    with stoppable(status=1):
        # Initialising a wiped store would let `export` mistake it for an empty one.
        check_store(location, allow_data_loss=allow_data_loss, create=False)
        with closing(Store.at(location)) as store:
            if why := store.health.why_not_ready(on_this_host=True):
                raise click.ClickException(why)
