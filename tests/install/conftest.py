"""Installs as a user makes them: by pip, into empty environments, far from the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """A new repository with the work tree committed, so that no ignored file is installed."""
    copy = tmp_path_factory.mktemp("repository")
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "-z"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "--message", "Copy"]):
        subprocess.run([*git, *arguments], cwd=copy, check=True, capture_output=True)
    return copy


@pytest.fixture(scope="session")
def wheels(repository):
    """The wheels that `make wheels` builds, by the name of their distribution."""
    make = ["make", "wheels", f"BIN={Path(sys.executable).parent}"]
    subprocess.run(make, cwd=repository, check=True)
    return {path.name.partition("-")[0]: path for path in (repository / "dist").iterdir()}
