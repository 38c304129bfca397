"""Follows the Dockerfile without Docker, in a directory that stands for the image's root."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from string import Template

from tests.deployment.host import USER, substitute
from tests.support import ROOT
from tests.support.processes import environment

DOCKERFILE = ROOT / "docker/Dockerfile"
OWN_PATHS = ("/src", "/opt/doubloon", "/archive")
WILDCARDS = {"**/": "(.*/)?", "*": "[^/]*"}


def instructions():
    text = re.sub(r"^\s*#.*\n", "", DOCKERFILE.read_text(), flags=re.MULTILINE)
    return [line.split(" ", 1) for line in text.replace("\\\n", "").splitlines() if line]


def in_context(path):
    """Whether .dockerignore lets the path in. The last pattern to match it or a parent decides."""
    sent = True
    for line in (ROOT / ".dockerignore").read_text().splitlines():
        if line and not line.startswith("#"):
            parts = re.split(r"(\*\*/|\*)", line.removeprefix("!"))
            pattern = "".join(WILDCARDS.get(part) or re.escape(part) for part in parts)
            if re.fullmatch(f"{pattern}(/.*)?", path.relative_to(ROOT).as_posix()):
                sent = line.startswith("!")
    return sent


class Image:
    def __init__(self, directory, host):
        self.root = directory / "root"
        self.paths = {path: f"{self.root}{path}" for path in OWN_PATHS}
        self._directory = directory
        self._host = host
        self._stage = None
        # Like the base image, this environment has Python and pip and nothing else.
        subprocess.run([host.python, "-m", "venv", directory / "base"], check=True)
        for name, arguments in instructions():
            getattr(self, f"_{name.lower()}")(arguments)

    def _from(self, arguments):
        if self._stage:
            self.root.rename(self._directory / self._stage)
        self.root.mkdir()
        self.base, _, self._stage = arguments.partition(" AS ")
        self.variables = {"PATH": f"{self._directory}/base/bin:{os.defpath}"}
        self.user = "0:0"
        self._cwd = self.root

    def _env(self, arguments):
        for name, value in (word.split("=", 1) for word in shlex.split(arguments)):
            self.variables[name] = Template(value).substitute(self.variables)

    def _workdir(self, path):
        self._cwd = Path(self.paths[path])
        self._cwd.mkdir()

    def _copy(self, arguments):
        *sources, target = arguments.split()
        if stage := re.fullmatch("--from=(.+)", sources[0]):
            source = f"{self._directory}/{stage[1]}{sources[1]}"
            shutil.copytree(source, self.paths[target], symlinks=True)
            return
        for source in map(ROOT.joinpath, sources):
            folder = source if source.is_dir() else source.parent
            files = [it for it in (source, *source.rglob("*")) if it.is_file() and in_context(it)]
            assert files, f"{source} is not in the build's context"
            for file in files:
                copy = self._cwd / target / file.relative_to(folder)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, copy)

    def _run(self, script):
        owners = {
            f"--owner {USER}": f"--owner {self._host.user}",
            f"--group {USER}": f"--group {self._host.group}",
        }
        script = substitute(script, self.paths | owners)
        variables = environment(**self.variables)
        subprocess.run(script, shell=True, cwd=self._cwd, env=variables, umask=0o022, check=True)

    def _user(self, user):
        self.user = user

    def _expose(self, port):
        self.port = int(port)

    def _healthcheck(self, arguments):
        self.check = json.loads(arguments.partition(" CMD ")[2])

    def _entrypoint(self, words):
        self.entrypoint = json.loads(words)

    def _cmd(self, words):
        self.command = json.loads(words)
