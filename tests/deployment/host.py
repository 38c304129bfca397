"""This machine as a stand-in for a Docker engine."""

import os
import re
import shutil
import subprocess
import sys
import warnings
from contextlib import suppress
from pathlib import Path

from doubloon.runtime.embedded_store.conda import fetch_program

# The image's user id. It needs no account, in the image or on this machine.
USER = 10001


def substitute(text, table):
    """Replaces the whole addresses, ports and leading paths in `table`, in a single pass."""
    choices = "|".join(map(re.escape, sorted(table, key=len, reverse=True)))
    return re.sub(rf"(?<![\w.])({choices})(?![\w.])", lambda it: str(table[it[1]]), text)


class Host:
    """Runs services as the image's user if the tests run as root, and else as the tests' user."""

    def __init__(self, directory):
        self.directory = directory
        self.python = Path(sys.executable).resolve()
        self.user, self.group = os.getuid(), os.getgid()
        self.account = {}
        if self.user == 0:
            self._use_unprivileged_user()

    def _use_unprivileged_user(self):
        account = {"user": USER, "group": USER, "extra_groups": []}
        for python in (self.python, f"/usr/bin/python3.{sys.version_info.minor}"):
            with suppress(OSError, subprocess.CalledProcessError):
                subprocess.run([python, "-c", "import ensurepip"], check=True, **account)
                self.python, self.account, self.user, self.group = python, account, USER, USER
                return
        warnings.warn("only root can run Python here, so the services run as root", stacklevel=1)

    def own(self, path):
        os.chown(path, self.user, self.group)
        return path

    def programs(self, package, versions):
        """The folder of a conda-forge package's programs, copied out of our private cache."""
        copy = self.directory / package
        if not copy.exists():
            shutil.copytree(fetch_program(package, versions).parents[1], copy, symlinks=True)
        return copy / "bin"
