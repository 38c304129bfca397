"""The web server's process: gunicorn with gevent workers, on a socket that it inherits.

Nothing that uses sockets or threads is imported up here, as each worker must patch them first.
"""

import contextlib
import mmap
import resource
import sys
from typing import Any

import gevent
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from doubloon.limits.buckets import Buckets
from doubloon.runtime.reporting import log_to_stderr
from doubloon.runtime.web_settings import WebSettings, inherited_settings
from doubloon.runtime.web_worker import GRACE_SECONDS, Worker

# Connections for ordinary requests, which open streams cannot take.
SPARE_CONNECTIONS = 2000
# For the connections to the store, and for files.
MIN_OWN_FILES, MOST_OWN_FILES = 128, 500
MIN_CONNECTIONS = 8
LAST_FLUSH_SECONDS = 1


class OurLog(Logger):
    """Sends gunicorn's lines the way of ours."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True


class WebServer(BaseApplication):
    def __init__(self, listener: int, settings: WebSettings) -> None:
        files = _most_open_files()
        own_files = max(MIN_OWN_FILES, min(MOST_OWN_FILES, files // 4))
        room = max(MIN_CONNECTIONS, files - own_files)
        self._settings = settings
        self._max_streams = min(settings.max_streams, room * 3 // 4)
        # Made before the workers are forked, so that they share them.
        self._buckets = Buckets()
        self.loaded = mmap.mmap(-1, settings.web_workers)
        self._config = {
            "bind": f"fd://{listener}",
            "workers": settings.web_workers,
            "worker_class": Worker,
            "worker_connections": min(self._max_streams + SPARE_CONNECTIONS, room),
            "graceful_timeout": GRACE_SECONDS + LAST_FLUSH_SECONDS + 1,
            # It sees only the requests that are not plain, and words their refusals.
            "http_parser": "python",
            # By default it believes local clients' proxy headers. Only the app decides on those.
            "forwarded_allow_ips": "",
            # It would go round the watch that we keep on each connection.
            "sendfile": False,
            "control_socket_disable": True,
            "logger_class": OurLog,
            "loglevel": "warning",
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._config.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from doubloon.api import create_app
        from doubloon.runtime.store_settings import inherited_location
        from doubloon.store import Store

        store, settings = Store.at(inherited_location()), self._settings
        app = create_app(
            store,
            self._max_streams,
            settings.heartbeat_seconds,
            settings.queue_turn_seconds,
            settings,
            self._buckets,
        )
        self._shared = app.shared
        store.uptime.start_heartbeat()
        store.metrics.start_flushing()
        return app

    def end_holds(self) -> None:
        self._shared.holds.end_all()

    def finish(self) -> None:
        gevent.spawn(self._shared.store.metrics.flush).join(LAST_FLUSH_SECONDS)


def _most_open_files() -> int:
    """Raises the limit on open files, which often starts at 1024 or less, and returns it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, 65536, 10240):
        if wanted >= soft > 0:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return wanted
    return soft if soft > 0 else sys.maxsize


if __name__ == "__main__":
    log_to_stderr("web")
    WebServer(int(sys.argv[1]), inherited_settings()).run()
