"""Finds a Valkey or Redis server to run, and fetches one if the machine has none."""

import asyncio
import fcntl
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from doubloon.runtime.process import StartupError
from doubloon.store.fitness import OLDEST_VERSION

CHANNEL = "conda-forge"
PACKAGE = "valkey-server >=8"
OTHER_WAYS = f"install valkey-server or redis-server {OLDEST_VERSION} or newer, or pass --redis-url"


def find_store_binary(named: str | None = None) -> str:
    if named:
        found = shutil.which(os.path.expanduser(named))  # noqa: PTH111 (Path would drop a "./")
        if not found or not _is_usable(found):
            raise StartupError(f"{named} is no Valkey or Redis server {OLDEST_VERSION} or newer")
        return found
    for name in ("valkey-server", "redis-server"):
        found = shutil.which(name)
        if found and _is_usable(found):
            return found
    try:
        return _fetched(platformdirs.user_cache_path("doubloon"))
    except Exception as error:  # noqa: BLE001 (rattler's errors have no common base)
        cause = " ".join(str(error).split())
        raise StartupError(f"cannot fetch Valkey from {CHANNEL} ({cause}): {OTHER_WAYS}") from None


def _is_usable(binary: str) -> bool:
    try:
        said = subprocess.run([binary, "--version"], capture_output=True, timeout=20, check=True)
    except (OSError, subprocess.SubprocessError):
        return False
    version = re.search(rb" v=(\d+)\.", said.stdout)
    return version is not None and int(version[1]) >= OLDEST_VERSION


def _fetched(cache: Path) -> str:
    prefix = cache / "valkey"
    binary, complete = str(prefix / "bin" / "valkey-server"), prefix / "complete"
    cache.mkdir(parents=True, exist_ok=True)
    with (cache / "valkey.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (complete.exists() and _is_usable(binary)):
            print(
                f"No Valkey or Redis found: fetching Valkey from {CHANNEL}, once, into {prefix}",
                file=sys.stderr,
            )
            shutil.rmtree(prefix, ignore_errors=True)
            asyncio.run(_install(prefix))
            complete.touch()
    return binary


async def _install(prefix: Path) -> None:
    # Imported late, as it is large and most starts never need it.
    from rattler import VirtualPackage, install, solve

    records = await solve([CHANNEL], [PACKAGE], virtual_packages=VirtualPackage.detect())
    megabytes = sum(record.size or 0 for record in records) / 1e6
    print(f"Downloading {len(records)} packages, {megabytes:.0f} MB", file=sys.stderr)
    await install(records, target_prefix=prefix, show_progress=True)
