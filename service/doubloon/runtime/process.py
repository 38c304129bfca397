"""Helpers for starting our processes."""

import errno
import gc
import os
import sys
from pathlib import Path

GC_THRESHOLD = 5000


class StartupError(Exception):
    """Doubloon cannot start. The message is one line that names the cause."""


def directory_error(directory: str, error: OSError) -> StartupError:
    cause = "it is not a directory" if error.errno == errno.EEXIST else error.strerror
    return StartupError(f"cannot use {directory}: {cause}")


def python_module(name: str, *arguments: object) -> list[str]:
    # -P keeps files in the user's working directory from shadowing our imports.
    return [sys.executable, "-P", "-m", name, *map(str, arguments)]


def tune_gc() -> None:
    """Freezes what has been loaded so far, and makes garbage collections less frequent.

    This gives 5 to 9% more moves per CPU-second through `POST /v1/moves`.
    """
    gc.freeze()
    gc.set_threshold(GC_THRESHOLD)


def absolute(path: Path) -> Path:
    # Path.expanduser raises for an unknown user, where a shell leaves the name as it is.
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111
