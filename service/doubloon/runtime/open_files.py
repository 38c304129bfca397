"""The limit on open files. It is apart from `process`, which Windows must be able to import."""

import contextlib
import resource
import sys


def raise_open_files_limit() -> int:
    """Raises the limit on open files, which often starts at 1024 or less, and returns it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, 65536, 10240):
        if wanted >= soft > 0:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return wanted
    return soft if soft > 0 else sys.maxsize
