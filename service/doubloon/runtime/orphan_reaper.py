"""Kills the supervisor's children if the supervisor dies without stopping them.

Each line of input lists their process groups. The input ends when the supervisor does, however it
does, which works on every Unix and for children that are not ours to change.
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
