"""Real servers, each on a port or socket and a directory of its own."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import psutil

from doubloon.redisclient.connection import is_reachable
from doubloon.runtime.embedded_store.binary import find_store_binary
from doubloon.runtime.embedded_store.conda import fetch_program
from tests.support.client import Api
from tests.support.waiting import TIMEOUT_SECONDS, eventually

DOUBLOON = str(Path(sys.executable).with_name("doubloon"))
ROLES = {
    "web": "doubloon.runtime.web",
    "quick worker": "quick",
    "search worker": "search",
    "background worker": "background",
    "archiver": "doubloon_workers.processes.archiver",
    "sweeper": "doubloon_workers.processes.sweeper",
    "deliverer": "doubloon_workers.processes.deliverer",
    "orphan reaper": "doubloon.runtime.orphan_reaper",
    "store": "-server",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(**variables):
    """The environment for a child process, without DOUBLOON_ variables except the store's binary.

    Bytecode caching stays on, or each of hundreds of processes would compile the project again.
    """
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("DOUBLOON_") or name == "DOUBLOON_STORE_BINARY"
    }
    kept.pop("PYTHONDONTWRITEBYTECODE", None)
    return kept | variables


def store_binary():
    return find_store_binary(os.environ.get("DOUBLOON_STORE_BINARY"))


def find_program(name):
    """The machine's own, or else conda-forge's."""
    return shutil.which(name) or fetch_program(name, package="nodejs" if name == "node" else name)


def run(*arguments, cwd, program=DOUBLOON, **variables):
    return subprocess.run(
        [program, *map(str, arguments)],
        cwd=cwd,
        env=environment(**variables),
        capture_output=True,
        text=True,
        timeout=5 * TIMEOUT_SECONDS,
    )


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Command:
    """A `doubloon` command that keeps running."""

    def __init__(self, directory, arguments, ready, program=DOUBLOON, **variables):
        self._output = directory / f"{arguments[0]}-{os.urandom(4).hex()}.out"
        with self._output.open("wb") as output:
            self.process = subprocess.Popen(
                [program, *map(str, arguments)],
                cwd=directory,
                env=environment(**variables),
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        eventually(lambda: ready in self.output or self.process.poll() is not None, "the start")
        assert self.process.poll() is None, self.output

    @property
    def output(self):
        return self._output.read_text()

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def child(self, role):
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                words = child.cmdline()
                if ROLES[role] in words or (role == "store" and ROLES[role] in child.name()):
                    return child
        return None

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(TIMEOUT_SECONDS)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class Server(Command):
    def __init__(self, directory, *arguments, port=0, program=DOUBLOON, **variables):
        self.data_dir = directory / "data"
        arguments = ["serve", "--port", port, "--data-dir", self.data_dir, *arguments]
        super().__init__(directory, arguments, "Ctrl-C stops it", program, **variables)
        self.url = re.search(r"ready at (\S+)", self.output)[1]
        self.port = int(self.url.rpartition(":")[2])
        self.api = Api(self.url)

    @property
    def store_url(self):
        return self.child("web").environ()["DOUBLOON_REDIS_URL"]

    def __exit__(self, *_):
        self.api.close()
        self.stop()


class ExternalStore:
    """A Valkey or Redis with its default settings, which Doubloon does not manage."""

    def __init__(self, directory, *options):
        socket = directory / "s"
        self.url = f"unix://{quote(str(socket))}"
        self.process = subprocess.Popen(
            [store_binary(), "--port", "0", "--unixsocket", socket, "--save", "", *options],
            cwd=directory,
            stdout=subprocess.DEVNULL,
        )
        eventually(lambda: is_reachable(self.url), "the store")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
