import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

# Only a guard against hanging: no test measures speed.
PATIENCE_SECONDS = 60


def eventually(probe, what="the condition"):
    """The first true value that `probe` gives."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := probe()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


def at_once(calls):
    start = Barrier(len(calls))

    def when_all_are_ready(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(when_all_are_ready, calls))
