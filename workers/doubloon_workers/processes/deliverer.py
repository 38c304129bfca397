"""The process that delivers webhooks. Its arguments are the networks that the operator allows."""

import asyncio
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from doubloon.destinations import Destinations
from doubloon.runtime.log_setup import log_to_stderr
from doubloon.runtime.open_files import raise_open_files_limit
from doubloon.runtime.store_settings import inherited_location
from doubloon.store import Store
from doubloon_workers.webhooks.deliverer import Deliverer

# The store's calls that wait at once share an fsync.
STORE_THREADS = 16


async def deliver_until_stopped(deliverer: Deliverer) -> None:
    loop = asyncio.get_running_loop()
    loop.set_default_executor(ThreadPoolExecutor(STORE_THREADS))
    running = asyncio.create_task(deliverer.run())
    loop.add_signal_handler(signal.SIGTERM, running.cancel)
    with suppress(asyncio.CancelledError):
        await running


def main() -> None:
    log_to_stderr("deliverer")
    raise_open_files_limit()
    store = Store.at(inherited_location())
    asyncio.run(deliver_until_stopped(Deliverer(store, Destinations(sys.argv[1:]))))


if __name__ == "__main__":
    main()
