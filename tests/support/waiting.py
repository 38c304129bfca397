import time

# Only a guard against hanging: no test measures speed.
PATIENCE_SECONDS = 60


def eventually(probe, what="the condition"):
    """The first true value that `probe` gives."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := probe()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value
