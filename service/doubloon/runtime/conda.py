"""Fetches a program from conda-forge into the user's cache, with no root and no conda."""

import asyncio
import fcntl
import shutil
import sys
from pathlib import Path

import platformdirs

CHANNEL = "conda-forge"


def fetched(program: str, versions: str = "") -> Path:
    """The program of the package that has its name. Only the first call downloads it."""
    cache = platformdirs.user_cache_path("doubloon")
    prefix = cache / program
    binary, complete = prefix / "bin" / program, prefix / "complete"
    cache.mkdir(parents=True, exist_ok=True)
    with (cache / f"{program}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (complete.exists() and binary.exists()):
            print(f"Fetching {program} from {CHANNEL}, once, into {prefix}", file=sys.stderr)
            shutil.rmtree(prefix, ignore_errors=True)
            asyncio.run(_install(f"{program} {versions}".strip(), prefix))
            complete.touch()
    return binary


async def _install(package: str, prefix: Path) -> None:
    # Imported late, as it is large and most starts never need it.
    from rattler import VirtualPackage, install, solve

    records = await solve([CHANNEL], [package], virtual_packages=VirtualPackage.detect())
    megabytes = sum(record.size or 0 for record in records) / 1e6
    print(f"Downloading {len(records)} packages, {megabytes:.0f} MB", file=sys.stderr)
    await install(records, target_prefix=prefix, show_progress=True)
