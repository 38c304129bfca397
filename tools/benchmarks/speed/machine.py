"""What the figures were measured on."""

import os
import platform
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import psutil

from tests.support.processes import store_binary


def describe() -> str:
    """Call it before the run, for the load that others put on the machine."""
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    store = _output(str(store_binary()), "--version").partition(" sha=")[0]
    node = f"Node {_output('node', '--version')}" if shutil.which("node") else "no Node"
    return (
        f"{named[1] if named else platform.machine()}, {len(os.sched_getaffinity(0))} cores for "
        f"the server and the driver together, {psutil.virtual_memory().total / 2**30:.0f} GiB, "
        f"data on {_file_system()}. {platform.system()} {platform.release()}, "
        f"Python {platform.python_version()}, {store}, {node}. "
        f"The load average was {os.getloadavg()[0]:.1f} at the start."
    )


def _output(*command: str) -> str:
    return subprocess.check_output(command, text=True).strip()


def _file_system() -> str:
    """On tmpfs, an fsync would cost nothing."""
    data = Path(tempfile.gettempdir()).resolve()
    mounts = [it for it in psutil.disk_partitions(all=True) if data.is_relative_to(it.mountpoint)]
    return max(reversed(mounts), key=lambda mount: len(mount.mountpoint)).fstype
