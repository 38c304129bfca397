"""Opens the store for a command that runs once, whether or not a server is running."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from typing import Any

from doubloon.runtime.embedded_store.read_only_copy import can_copy, start_copy
from doubloon.runtime.embedded_store.server import EmbeddedStore, holds_data, url_if_running
from doubloon.runtime.process import StartupError, absolute
from doubloon.runtime.store_check import check_store
from doubloon.runtime.store_settings import StoreSettings
from doubloon.runtime.supervisor import Supervisor
from doubloon.store import Store, StoreError, connect

# An embedded store with less free disk or less uptime than this may be about to exit.
MIN_FREE_BYTES = 16 * 2**20
MIN_UPTIME_SECONDS = 5


@contextmanager
def opened_store(
    settings: StoreSettings, *, create: bool = False, read_only: bool = False
) -> Iterator[Store]:
    """Yields the store, and starts the embedded one if that is not running.

    Without `create`, a store with no data is refused, as it is misnamed or was wiped. A `read_only`
    caller can lose nothing, so neither unsafe settings nor missing replicas stop it.
    """
    with ExitStack() as resources:
        url = settings.redis_url or _embedded_url(settings, resources, create, read_only)
        location = settings.location(url)
        if read_only:
            location = replace(location, replicas=0)
        check_store(
            location,
            for_server=False,
            allow_data_loss=settings.allow_data_loss,
            create=create,
            read_only=read_only,
        )
        yield resources.enter_context(closing(Store.at(location)))


def _embedded_url(
    settings: StoreSettings, resources: ExitStack, create: bool, read_only: bool
) -> str:
    url = url_if_running(settings.data_dir)
    may_copy = read_only and can_copy(settings.data_dir)
    if url and (not may_copy or _is_stable(url, settings)):
        return url
    if not create and not holds_data(settings.data_dir):
        advice = "name the server's --data-dir or --redis-url"
        raise StartupError(f"{settings.data_dir} holds no Doubloon data: {advice}")
    if may_copy:
        return start_copy(settings, resources)
    supervisor = Supervisor()
    embedded = EmbeddedStore(settings, resources, restoring=create)
    resources.callback(supervisor.stop)
    embedded.start(supervisor)
    return embedded.url


def _is_stable(url: str, settings: StoreSettings) -> bool:
    with suppress(StoreError), connect(url) as redis:
        info: Any = redis.info("server")
        free = shutil.disk_usage(absolute(settings.data_dir)).free
        return bool(info["uptime_in_seconds"] >= MIN_UPTIME_SECONDS and free >= MIN_FREE_BYTES)
    return False
