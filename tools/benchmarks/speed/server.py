"""Starts real servers, and reads their processes' CPU and memory use."""

import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil

from doubloon.limits.rates import DEFAULT_RATES, MAX_AMOUNT
from tests.support.processes import DOUBLOON, ROLES, Server
from tests.support.waiting import eventually
from tools.benchmarks.errors import BenchmarkError

ROOT = Path(__file__).parents[3]


class Target(NamedTuple):
    """Any server under load: ours, or one that ours is compared with."""

    port: int
    processes: Callable[[], Iterator[tuple[str, psutil.Process]]]

    @classmethod
    def of(cls, server: Server) -> "Target":
        return cls(server.port, partial(processes, server))

    def cpu_seconds(self) -> dict[str, float]:
        """Returns user and system time by role, including that of children that have exited."""
        seconds: defaultdict[str, float] = defaultdict(float)
        for role, process in self.processes():
            with suppress(psutil.NoSuchProcess):
                used = process.cpu_times()
                seconds[role] += used.user + used.system + used.children_user + used.children_system
        return seconds


@contextmanager
def serving(
    program: str = DOUBLOON, options: Sequence[str] = (), rates: Iterable[str] = DEFAULT_RATES
) -> Iterator[Server]:
    # Rate limits are still checked, as on any server, but are too high to be reached.
    high_rates = ",".join(f"{name}={MAX_AMOUNT}/10s" for name in rates)
    orphan_guard = {"DOUBLOON_DIE_WITH_PARENT": str(os.getpid())}
    with (
        tempfile.TemporaryDirectory(prefix="dbl") as path,
        Server(
            Path(path), "--rate-limits", high_rates, *options, program=program, **orphan_guard
        ) as server,
    ):
        start = len(server.output)
        try:
            yield server
        finally:
            if logged := server.output[start:].strip():
                print(f"The server logged:\n{logged[-4000:]}", file=sys.stderr)


@contextmanager
def serving_target() -> Iterator[Target]:
    with serving() as server:
        yield Target.of(server)


@contextmanager
def listening(
    command: Sequence[str | Path], port: int, environment: Mapping[str, str]
) -> Iterator[Target]:
    """Runs a server that is not ours, and waits until it listens."""
    with subprocess.Popen(command, cwd=ROOT, env=environment) as server:
        parent = psutil.Process(server.pid)

        def listens() -> bool:
            if server.poll() is not None:
                raise BenchmarkError(f"{command} ended with {server.returncode}")
            return any(it.laddr.port == port for it in parent.net_connections())

        def family() -> Iterator[tuple[str, psutil.Process]]:
            return (("web", it) for it in [parent, *parent.children(recursive=True)])

        try:
            eventually(listens, "the server")
            yield Target(port, family)
        finally:
            server.terminate()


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


def resident_bytes(server: Server) -> Counter[str]:
    resident: Counter[str] = Counter()
    for role, process in processes(server):
        # The store's fork, which rewrites the append-only file, shares its parent's pages.
        with suppress(psutil.NoSuchProcess):
            if role != "store" or process.ppid() == server.process.pid:
                resident[role] += process.memory_info().rss
    return resident
