"""The real `doubloon serve`, and what all its processes use."""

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

# Every rate is still counted, as on any server, but none is reached.
HIGH_RATES = ",".join(f"{name}={MAX_AMOUNT}/10s" for name in DEFAULT_RATES)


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
            if complaints := server.output[start:].strip():
                print(f"The server logged:\n{complaints[-4000:]}", file=sys.stderr)


def processes(server: Server) -> Iterator[tuple[str, psutil.Process]]:
    """All of them. What a process has forked has its role."""
    supervisor = psutil.Process(server.process.pid)
    yield "supervisor", supervisor
    roles = {child.pid: role for role in ROLES if (child := server.child(role))}
    for child in supervisor.children():
        for process in [child, *child.children(recursive=True)]:
            yield roles.get(child.pid, "other"), process


def client_ports(server: Server) -> list[set[int]]:
    """By web worker, as the first to accept a connection keeps it."""
    workers = server.child("web").children()
    return [
        {it.raddr.port for it in worker.net_connections("tcp") if it.raddr} for worker in workers
    ]


def cpu_seconds(server: Server) -> dict[str, float]:
    """User and system time by role, with that of children that have ended."""
    seconds: defaultdict[str, float] = defaultdict(float)
    for role, process in processes(server):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            seconds[role] += times.user + times.system + times.children_user + times.children_system
    return seconds


def resident_bytes(server: Server) -> Counter[str]:
    resident: Counter[str] = Counter()
    for role, process in processes(server):
        # The store's fork, while it rewrites the journal, shares its parent's pages.
        with suppress(psutil.NoSuchProcess):
            if role != "store" or process.ppid() == server.process.pid:
                resident[role] += process.memory_info().rss
    return resident
