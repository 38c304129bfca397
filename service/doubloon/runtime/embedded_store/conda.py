"""Fetches a program from conda-forge into the user's cache, with no root and no conda."""

import asyncio
import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from doubloon.runtime.process import python_module

CHANNEL = "conda-forge"


class FetchError(Exception):
    """The download failed. The message comes from py-rattler."""


def fetch_program(program: str, versions: str = "", package: str = "") -> Path:
    """Returns the path of `program`. Its package, by default of that name, is downloaded once."""
    cache = platformdirs.user_cache_path("doubloon")
    prefix = cache / program
    binary, complete = prefix / "bin" / program, prefix / "complete"
    cache.mkdir(parents=True, exist_ok=True)
    with (cache / f"{program}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (complete.exists() and binary.exists()):
            print(f"Fetching {program} from {CHANNEL}, once, into {prefix}", file=sys.stderr)
            shutil.rmtree(prefix, ignore_errors=True)
            command = python_module(__name__, f"{package or program} {versions}".strip(), prefix)
            child = subprocess.run(command, stdout=subprocess.PIPE, text=True)
            if child.returncode:
                raise FetchError(child.stdout or f"the download ended with {child.returncode}")
            complete.touch()
    return binary


async def _install(package: str, prefix: Path) -> None:
    # Imported late, as it is large and only the child needs it.
    from rattler import VirtualPackage, install, solve

    records = await solve([CHANNEL], [package], virtual_packages=VirtualPackage.detect())
    megabytes = sum(record.size or 0 for record in records) / 1e6
    print(f"Downloading {len(records)} packages, {megabytes:.0f} MB", file=sys.stderr)
    await install(records, target_prefix=prefix, show_progress=True)


def _main(package: str, prefix: str) -> None:
    """Runs in a child that ends by os._exit, as rattler's threads can crash a normal exit."""
    status = 0
    try:
        asyncio.run(_install(package, Path(prefix)))
    except Exception as error:  # noqa: BLE001 (rattler's errors have no common base)
        print(error, flush=True)
        status = 1
    os._exit(status)


if __name__ == "__main__":
    _main(*sys.argv[1:])
