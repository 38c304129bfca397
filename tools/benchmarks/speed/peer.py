"""Runs boardgame.io's server and its load driver, from tools/benchmarks/peer."""

import json
import os
import subprocess
from pathlib import Path

import psutil

from tests.support.processes import free_port
from tests.support.waiting import TIMEOUT_SECONDS, eventually
from tools.benchmarks.speed.connection import BenchmarkError
from tools.benchmarks.speed.drivers import TABLES
from tools.benchmarks.speed.load import Window

FOLDER = Path(__file__).parents[1] / "peer"


def full_load(warm_up_matches: int, seconds: float) -> Window:
    if not (FOLDER / "node_modules").is_dir():
        raise BenchmarkError("the peer is not installed: `make bench` does that")
    port, environment = free_port(), os.environ | {"NODE_ENV": "production"}
    command = ["node", "server.js", str(port)]
    with subprocess.Popen(command, cwd=FOLDER, env=environment) as server:
        try:
            _await_listening(server, port)
            arguments = [port, server.pid, seconds, TABLES, warm_up_matches]
            output = subprocess.check_output(
                ["node", "load.js", *map(str, arguments)],
                cwd=FOLDER,
                env=environment,
                timeout=seconds + 5 * TIMEOUT_SECONDS,
            )
        finally:
            server.kill()
    figures = json.loads(output)
    if not all(figures.values()):
        raise BenchmarkError(f"the peer did not play: {figures}")
    return Window(**figures)


def _await_listening(server: subprocess.Popen[bytes], port: int) -> None:
    process = psutil.Process(server.pid)

    def listening() -> bool:
        if server.poll() is not None:
            raise BenchmarkError(f"the peer's server ended with {server.returncode}")
        return any(it.laddr.port == port for it in process.net_connections())

    eventually(listening, "the peer's server")
