"""Kills the supervisor's children if the supervisor dies without stopping them.

Each line of standard input lists the children's current process groups. The pipe closes however
the supervisor ends. This works on every Unix, and needs no help from the children themselves.
"""

import contextlib
import os
import signal
import sys


def main() -> None:
    groups: list[str] = []
    for line in sys.stdin:
        groups = line.split()
    for group in groups:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(int(group), signal.SIGKILL)


if __name__ == "__main__":
    main()
