"""Starts a real `doubloon serve`, and reads its processes' CPU and memory use."""

import os
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from doubloon.limits.rates import DEFAULT_RATES, MAX_AMOUNT
from tests.support.processes import ROLES, Server

HIGH_RATES = ",".join(f"{name}={MAX_AMOUNT}/10s" for name in DEFAULT_RATES)
# Rate limits are still checked, as on any server, but are too high to be reached.


@contextmanager
def serving() -> Iterator[Server]:
    orphan_guard = {"DOUBLOON_DIE_WITH_PARENT": str(os.getpid())}
    with (
        tempfile.TemporaryDirectory(prefix="dbl") as path,
        Server(Path(path), "--rate-limits", HIGH_RATES, **orphan_guard) as server,
    ):
        start = len(server.output)
        try:
            yield server
        finally:
            if logged := server.output[start:].strip():
                print(f"The server logged:\n{logged[-4000:]}", file=sys.stderr)


def processes(server: Server) -> Iterator[tuple[str, psutil.Process]]:
    """Yields each of the server's processes with its role. A child has its parent's role."""
    supervisor = psutil.Process(server.process.pid)
    yield "supervisor", supervisor
    roles = {child.pid: role for role in ROLES if (child := server.child(role))}
    for child in supervisor.children():
        for process in [child, *child.children(recursive=True)]:
            yield roles.get(child.pid, "other"), process


def client_ports(server: Server) -> list[set[int]]:
    """Returns the client ports of each web worker's connections."""
    workers = server.child("web").children()
    return [
        {it.raddr.port for it in worker.net_connections("tcp") if it.raddr} for worker in workers
    ]


def cpu_seconds(server: Server) -> dict[str, float]:
    """Returns user and system time by role, including that of children that have exited."""
    seconds: defaultdict[str, float] = defaultdict(float)
    for role, process in processes(server):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            seconds[role] += times.user + times.system + times.children_user + times.children_system
    return seconds


def resident_bytes(server: Server) -> Counter[str]:
    resident: Counter[str] = Counter()
    for role, process in processes(server):
        # The store's fork, which rewrites the append-only file, shares its parent's pages.
        with suppress(psutil.NoSuchProcess):
            if role != "store" or process.ppid() == server.process.pid:
                resident[role] += process.memory_info().rss
    return resident
