import re
from pathlib import Path

import pytest

from tests.deployment.host import USER
from tests.deployment.image import in_context
from tests.deployment.stack import Stack
from tests.support import ROOT

MAX_MEGABYTES = 110


@pytest.fixture
def container(host, image):
    """A container as `docker run` makes it, with none of the compose file's settings."""
    with Stack(host, image) as stack:
        stack.services["api"]["environment"] = {}
        yield stack.create("api")


def test_it_is_small_and_does_not_run_as_root(image):
    size = sum(path.lstat().st_size for path in image.root.rglob("*")) / 1e6
    print(f"The image adds {size:.0f} MB to {image.base}.")
    assert size < MAX_MEGABYTES
    assert image.user == f"{USER}:{USER}"
    assert image.port == int(image.variables["DOUBLOON_PORT"])


def test_it_has_the_locked_versions_and_no_rattler_or_pip(image):
    locked = re.findall(r"^([\w-]+)==(\S+) (;?)", (ROOT / "requirements.txt").read_text(), re.M)
    names = {f"{name.replace('-', '_')}-{version}": marker for name, version, marker in locked}
    installed = {path.stem.lower() for path in image.root.rglob("site-packages/*.dist-info")}
    missing = {name for name in names.keys() - installed if not names[name]}
    assert missing == set()
    assert [name for name in installed if "rattler" in name] == []
    assert [name.partition("-")[0] for name in installed - names.keys()] == ["doubloon"]


def test_it_has_every_file_of_the_packages(image):
    [installed] = Path(image.paths["/opt/doubloon"]).glob("lib/*/site-packages")
    for package in ROOT / "service/doubloon", ROOT / "workers/doubloon_workers":
        files = [it for it in package.rglob("*.*") if "__pycache__" not in it.parts]
        assert files
        assert [
            it for it in files if not (installed / it.relative_to(package.parent)).exists()
        ] == []


@pytest.mark.parametrize(
    "name", ["docker/.env", "backup.ndjson", ".git/config", ".venv/x", "service/a/__pycache__/b"]
)
def test_a_build_is_not_sent_what_it_does_not_need(name):
    assert not in_context(ROOT / name)


@pytest.mark.parametrize("command", [[], ["demo"]])
def test_without_a_store_it_says_what_to_set(image, container, command):
    # The image has no store on its PATH, whatever this machine has.
    container.variables["PATH"] = container.variables["PATH"].partition(":")[0]
    ended = container.run(*image.entrypoint, *(command or image.command))
    assert ended.returncode == 1
    [line] = ended.stderr.decode().splitlines()
    assert "set DOUBLOON_REDIS_URL" in line
