"""Lowers the web process's limits. Tests copy this file to its path as sitecustomize.py."""

import resource
import sys

if "doubloon.runtime.web" in sys.orig_argv:
    from doubloon.runtime.web import connections, worker

    resource.setrlimit(resource.RLIMIT_NOFILE, (224, 224))
    connections.MAX_UNSENT_BYTES = 1_000_000
    worker.TIMEOUTS[connections.Phase.HEAD] = 2
    worker.TIMEOUTS[connections.Phase.REPLY] = 5
    load_app = worker.Worker.load_wsgi

    def load_app_with_small_limits(self):
        """The app may be imported only once gevent has patched the worker."""
        from doubloon.api.socket import session
        from doubloon.services import context
        from doubloon.services.following import follows

        # Shorter than one wait for the store.
        session.IDLE_SECONDS = 2.5
        follows.MAX_FOLLOWS_PER_SOCKET = 30
        context.MAX_FOLLOWS = 50
        load_app(self)

    worker.Worker.load_wsgi = load_app_with_small_limits
