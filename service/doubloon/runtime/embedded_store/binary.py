"""Finds a Valkey or Redis server to run, and fetches one if the machine has none."""

import os
import re
import shutil
import subprocess
from importlib.util import find_spec

from doubloon.runtime.embedded_store.conda import CHANNEL, FetchError, fetch_program
from doubloon.runtime.process import StartupError
from doubloon.store.operations.server_checks import MIN_VERSION

ALTERNATIVES = (
    f"install valkey-server or redis-server {MIN_VERSION} or newer on the PATH, "
    "or set DOUBLOON_REDIS_URL to one that runs, as in redis://HOST:6379"
)


def find_store_binary(named: str | None = None) -> str:
    if named:
        found = shutil.which(os.path.expanduser(named))  # noqa: PTH111 (Path would drop a "./")
        if not found or not _is_usable(found):
            raise StartupError(f"{named} is no Valkey or Redis server {MIN_VERSION} or newer")
        return found
    for name in ("valkey-server", "redis-server"):
        found = shutil.which(name)
        if found and _is_usable(found):
            return found
    # py-rattler is installed only on Linux and macOS, and not in the Docker image.
    if not find_spec("rattler"):
        raise StartupError(f"this installation has no store of its own: {ALTERNATIVES}")
    try:
        return str(fetch_program("valkey-server", ">=8"))
    except (FetchError, OSError) as error:
        cause = " ".join(str(error).split())
        raise StartupError(
            f"cannot fetch Valkey from {CHANNEL} ({cause}): {ALTERNATIVES}"
        ) from None


def _is_usable(binary: str) -> bool:
    try:
        output = subprocess.run([binary, "--version"], capture_output=True, timeout=20, check=True)
    except (OSError, subprocess.SubprocessError):
        return False
    version = re.search(rb" v=(\d+)\.", output.stdout)
    return version is not None and int(version[1]) >= MIN_VERSION
