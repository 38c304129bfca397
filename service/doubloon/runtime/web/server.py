"""Configures gunicorn to run the app in gevent workers, on an inherited listening socket.

The app and the store are imported in `load`, after gevent has patched sockets and threads.
"""

import mmap
from typing import Any

import gevent
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from doubloon.limits.buckets import Buckets
from doubloon.runtime.open_files import raise_open_files_limit
from doubloon.runtime.web.settings import WebSettings
from doubloon.runtime.web.worker import GRACE_SECONDS, Worker

# These are kept for ordinary requests: streams and long polls cannot take them.
SPARE_CONNECTIONS = 2000
# File descriptors that clients cannot take, kept for the store's connections and for files.
MIN_RESERVED_FILES, MAX_RESERVED_FILES = 128, 500
MIN_CONNECTIONS = 8
LAST_FLUSH_SECONDS = 1


class PropagatingLogger(Logger):
    """Sends gunicorn's log records to the root logger, which formats them like ours."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True


class WebServer(BaseApplication):
    def __init__(self, listener: int, settings: WebSettings) -> None:
        files = raise_open_files_limit()
        reserved = max(MIN_RESERVED_FILES, min(MAX_RESERVED_FILES, files // 4))
        max_connections = max(MIN_CONNECTIONS, files - reserved)
        self._settings = settings
        self._max_streams = min(settings.max_streams, max_connections * 3 // 4)
        # Both are shared memory, and so must exist before the workers are forked.
        self._buckets = Buckets()
        self.loaded = mmap.mmap(-1, settings.web_workers)
        """One flag for each worker, which it sets once it has loaded the app."""
        self._config = {
            "bind": f"fd://{listener}",
            "workers": settings.web_workers,
            "worker_class": Worker,
            "worker_connections": min(self._max_streams + SPARE_CONNECTIONS, max_connections),
            "graceful_timeout": GRACE_SECONDS + LAST_FLUSH_SECONDS + 1,
            # The default is the C parser if it is installed, so machines could differ.
            "http_parser": "python",
            # By default gunicorn trusts proxy headers from localhost. Only the app should decide.
            "forwarded_allow_ips": "",
            # sendfile would bypass Connection.sendall, and with it the timeout for slow readers.
            "sendfile": False,
            "control_socket_disable": True,
            "logger_class": PropagatingLogger,
            # At lower levels gunicorn logs incomplete requests, which may hold credentials.
            "loglevel": "warning",
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._config.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from doubloon.api import create_app
        from doubloon.api.state import EXTENSION, AppState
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
        self._state: AppState = app.extensions[EXTENSION]
        store.uptime.start_heartbeat()
        store.metrics.start_flushing()
        return app

    def end_long_polls(self) -> None:
        self._state.waiters.shut_down()

    def flush_metrics(self) -> None:
        gevent.spawn(self._state.store.metrics.flush).join(LAST_FLUSH_SECONDS)
