"""Formats the report: figures, verdicts and the description of the machine."""

import math
import os
import platform
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.support.processes import store_binary


def percentile(values: Sequence[float], percent: float) -> float:
    """Returns a percentile by the nearest-rank method."""
    return sorted(values)[max(1, math.ceil(len(values) * percent / 100)) - 1]


def ms(seconds: float) -> str:
    return f"{1000 * seconds:,.2f} ms"


def spread(ratios: Sequence[float]) -> str:
    """Formats the median of the ratios, with their range if there are several."""
    median = f"{statistics.median(ratios):.2f}x"
    return f"{median} ({min(ratios):.2f} to {max(ratios):.2f})" if len(ratios) > 1 else median


class Row(NamedTuple):
    measure: str
    target: str
    measured: str
    met: bool
    aim_met: bool | None = None
    """None if there is no aim beyond the target."""

    @property
    def verdict(self) -> str:
        if not self.met:
            return "**Not met**"
        return {None: "Met", True: "Met, and the aim", False: "Met, but not the aim"}[self.aim_met]


class Findings(NamedTuple):
    rows: list[Row]
    details: list[str]
    """Paragraphs and tables."""


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]], align: str = "--:") -> str:
    first, *rest = ("| " + " | ".join(map(str, cells)) + " |" for cells in [header, *rows])
    return "\n".join([first, "|---|" + f"{align}|" * (len(header) - 1), *rest])


def summary(rows: Iterable[Row]) -> str:
    cells = [(row.measure, row.target, row.measured, row.verdict) for row in rows]
    return markdown(["Measure", "Target", "Measured", "Verdict"], cells, align="---")


def progress(text: str) -> None:
    """Prints to standard error, because standard output is for the report."""
    print(text, file=sys.stderr, flush=True)


def describe_machine() -> str:
    """Describes the machine. Call it before the run, so that the load average excludes the run."""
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
    """Returns the type of the data's file system, which matters because fsync is free on tmpfs."""
    data = Path(tempfile.gettempdir()).resolve()
    mounts = [it for it in psutil.disk_partitions(all=True) if data.is_relative_to(it.mountpoint)]
    return max(reversed(mounts), key=lambda mount: len(mount.mountpoint)).fstype
