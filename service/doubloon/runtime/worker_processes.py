"""Lists the background processes for the supervisor: RQ workers, and those beside them."""

from collections.abc import Sequence
from pathlib import Path

from doubloon.runtime.process import StartupError, directory_error, python_module
from doubloon.runtime.store_settings import as_environment
from doubloon.runtime.supervisor import Child
from doubloon.store import Location
from doubloon.store.log.archive import Archive
from doubloon.store.work.queues import WORKER_POOLS


def worker_children(
    location: Location,
    count: int,
    archive_after_days: float | None,
    webhook_networks: Sequence[str],
) -> list[Child]:
    """Returns `count` RQ workers for each pool, the sweeper, the deliverer and the archiver."""
    commands = [
        (f"{pool} worker", python_module("doubloon_workers.processes.worker", pool))
        for pool in WORKER_POOLS
        for _ in range(count)
    ]
    if count:
        commands.append(("sweeper", python_module("doubloon_workers.processes.sweeper")))
        deliverer = python_module("doubloon_workers.processes.deliverer", *webhook_networks)
        commands.append(("deliverer", deliverer))
    if archive_after_days is not None:
        if not location.archive_dir:
            raise StartupError("with --redis-url, --archive-after-days needs --archive-dir")
        _prepare_archive(location.archive_dir)
    if count or location.archive_dir:
        days = [] if archive_after_days is None else [archive_after_days]
        commands.append(("archiver", python_module("doubloon_workers.processes.archiver", *days)))
    return [Child(name, command, as_environment(location)) for name, command in commands]


def _prepare_archive(directory: Path) -> None:
    archive = Archive(directory)
    try:
        archive.create()
        with archive.locked():
            pass
    except OSError as error:
        raise directory_error(f"the archive {directory}", error) from None
