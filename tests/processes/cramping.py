"""Copied to a server's path as sitecustomize.py, it gives the web process small limits."""

import resource
import sys

if "doubloon.runtime.web" in sys.orig_argv:
    from doubloon.runtime import connections, web_worker

    resource.setrlimit(resource.RLIMIT_NOFILE, (224, 224))
    connections.MOST_UNSENT_BYTES = 1_000_000
    web_worker.PATIENCE[connections.Phase.HEAD] = 2
    web_worker.PATIENCE[connections.Phase.REPLY] = 5
