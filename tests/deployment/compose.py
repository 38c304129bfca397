"""The compose file, as Docker Compose itself reads it. That needs no Docker engine."""

import json
import os
import subprocess
import tempfile

from doubloon.runtime.embedded_store.conda import fetch_program
from tests.support import ROOT

COMPOSE_FILE = ROOT / "docker/compose.yaml"


def config(file=COMPOSE_FILE, **variables):
    program = fetch_program("docker-compose", ">=2.24")
    with tempfile.TemporaryDirectory() as home:
        return subprocess.run(
            [program, "--file", file, "--env-file", os.devnull, "config", "--format", "json"],
            env={"HOME": home, "DOCKER_HOST": f"unix://{home}/no-engine", **variables},
            capture_output=True,
            text=True,
        )


def services(**variables):
    read = config(**variables)
    assert (read.returncode, read.stderr) == (0, "")
    return json.loads(read.stdout)["services"]
