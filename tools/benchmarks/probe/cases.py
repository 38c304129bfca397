"""The rows of the table of features."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from tools.benchmarks.probe import client, command, python, rest, socket
from tools.benchmarks.probe.sample import Sample

REST, SOCKET, CLIENT, COMMAND, PYTHON = "REST", "Socket", "Client", "Command", "Python"


class Case(NamedTuple):
    feature: str
    through: str
    run: Callable[[Sample], object]
    unit: Literal["entries", "matches", "data_set_entries"] | None = None
    """The field of the input that the time should be proportional to."""
    warmed_up: bool = True
    """Otherwise only the first call is timed."""

    @property
    def name(self) -> str:
        return f"{self.feature}: {self.through}"


def _start(name: str, *words: str | Path) -> Case:
    return Case(name, COMMAND, lambda sample: command.run(sample, *words))


# Nothing may read a finished match before the list that is not cached.
FEATURES = [
    Case("Create", REST, rest.create),
    Case("Create", CLIENT, client.create),
    Case("List, not cached", REST, rest.list_matches, "matches", warmed_up=False),
    Case("List", REST, rest.list_matches, "matches"),
    Case("List", CLIENT, client.list_matches, "matches"),
    Case("Move", REST, rest.move),
    Case("Move", SOCKET, socket.move),
    Case("Move", CLIENT, client.move),
    Case("`move_many`", CLIENT, client.move_many, "matches", warmed_up=False),
    Case(f"{python.PLAYOUT_MOVES:,} moves of `Position`", PYTHON, python.play),
    Case("Turns", REST, rest.turns, "matches"),
    Case("Turns", SOCKET, socket.turns, "matches"),
    Case("Turns", CLIENT, client.turns, "matches"),
    Case("Log", REST, rest.log, "entries"),
    Case("Log", SOCKET, socket.log, "entries"),
    Case("Log", CLIENT, client.log, "entries"),
    Case("`events`", CLIENT, client.events, "entries"),
    Case("Replay (`?at=`)", REST, rest.position, "entries"),
    Case("Replay", PYTHON, python.replay, "entries"),
    Case("`steps`", PYTHON, python.steps, "entries"),
    Case("Audit", REST, rest.audit, "entries"),
    Case("Audit an upload", REST, rest.audit_upload, "entries"),
    Case("Audit an upload", CLIENT, client.audit_log, "entries"),
    Case("Audit", PYTHON, python.audit, "entries"),
    Case("`verify`", CLIENT, client.verify, "entries"),
    Case("Fork", REST, rest.fork, "entries"),
    Case("Fork", CLIENT, client.fork, "entries"),
    Case("Replay", COMMAND, command.replay, "entries", warmed_up=False),
    Case("Audit", COMMAND, command.audit, "entries", warmed_up=False),
    Case("Import", COMMAND, command.import_data_set, "data_set_entries", warmed_up=False),
    Case("Export", COMMAND, command.export, "data_set_entries", warmed_up=False),
]
# These are the same for every game and size.
FIXED = [
    _start("Python alone", sys.executable, "-c", ""),
    _start("`import doubloon_client`", sys.executable, "-c", "import doubloon_client"),
    _start("`import doubloon.training`", sys.executable, "-c", "import doubloon.training"),
    _start("`doubloon --version`", command.DOUBLOON, "--version"),
    _start("`doubloon --help`", command.DOUBLOON, "--help"),
    Case("`doubloon serve`, until it is ready", COMMAND, command.serve, warmed_up=False),
    Case("`audit` refuses a gzip of 1 GiB", PYTHON, python.refuse_gzip_bomb, warmed_up=False),
]
