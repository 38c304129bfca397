import os
import tempfile
from pathlib import Path

import pytest

from tests.deployment.host import Host
from tests.deployment.image import Image


@pytest.fixture(scope="session")
def host():
    """A host whose directory other users can enter, unlike pytest's own directories."""
    umask = os.umask(0o022)
    with tempfile.TemporaryDirectory(prefix="dbl") as path:
        Path(path).chmod(0o755)
        yield Host(Path(path))
    os.umask(umask)


@pytest.fixture(scope="session")
def image(host):
    return Image(host.directory, host)
