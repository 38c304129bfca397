"""Polling and concurrency for tests."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

# This only guards against hanging: no test measures speed.
TIMEOUT_SECONDS = 60


def eventually(probe, what="the condition"):
    """Polls `probe` until it returns a true value, and returns that value."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (value := probe()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


def concurrently(calls):
    """Starts the calls at the same moment, each on a thread, and returns their results."""
    start = Barrier(len(calls))

    def when_all_are_ready(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(when_all_are_ready, calls))
