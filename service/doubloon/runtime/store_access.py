"""The store for a command that runs once, whether or not a server is running."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from doubloon.runtime.embedded_store import EmbeddedStore, holds_data, url_if_running
from doubloon.runtime.process import StartupError
from doubloon.runtime.service import check_store
from doubloon.runtime.supervisor import Supervisor
from doubloon.store import Store, connect


@contextmanager
def opened_store(
    data_dir: Path, redis_url: str | None, store_binary: str | None, *, create: bool = False
) -> Iterator[Store]:
    """Without `create`, a directory with no data is refused: its name is likely mistyped."""
    with ExitStack() as resources:
        url = redis_url or url_if_running(data_dir)
        if not url:
            if not create and not holds_data(data_dir):
                advice = "name the server's --data-dir or --redis-url"
                raise StartupError(f"{data_dir} holds no Doubloon data: {advice}")
            supervisor = Supervisor()
            embedded = EmbeddedStore(data_dir, store_binary, resources)
            resources.callback(supervisor.stop)
            embedded.start(supervisor)
            url = embedded.url
        check_store(url)
        yield Store(resources.enter_context(connect(url)))
