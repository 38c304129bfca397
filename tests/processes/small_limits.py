"""Lowers the web process's limits. Tests copy this file to its path as sitecustomize.py."""

import resource
import sys

if "doubloon.runtime.web" in sys.orig_argv:
    from doubloon.runtime.web import connections, worker

    resource.setrlimit(resource.RLIMIT_NOFILE, (224, 224))
    connections.MAX_UNSENT_BYTES = 1_000_000
    worker.TIMEOUTS[connections.Phase.HEAD] = 2
    worker.TIMEOUTS[connections.Phase.REPLY] = 5
