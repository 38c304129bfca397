import sys

import pytest

from doubloon.runtime.embedded_store import conda
from doubloon.runtime.embedded_store.binary import find_store_binary
from doubloon.runtime.process import StartupError

WHAT_TO_DO = "install valkey-server or redis-server 7 or newer .* or set DOUBLOON_REDIS_URL"


@pytest.fixture(autouse=True)
def _bare_machine(tmp_path, monkeypatch):
    for variable in ("PATH", "HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))


def fake_server(directory, name, version):
    path = directory / name
    path.write_text(f"#!/bin/sh\necho Server v={version} bits=64\n")
    path.chmod(0o755)
    return str(path)


def test_a_server_on_the_path_is_taken_unless_it_is_too_old(tmp_path):
    fake_server(tmp_path, "valkey-server", "6.2.0")
    recent = fake_server(tmp_path, "redis-server", "7.0.15")
    assert find_store_binary() == recent


def test_a_system_that_cannot_fetch_says_what_to_do(monkeypatch):
    monkeypatch.setitem(sys.modules, "rattler", None)
    with pytest.raises(StartupError, match=f"no store of its own: {WHAT_TO_DO}"):
        find_store_binary()


def test_a_failed_fetch_names_its_cause_and_says_what_to_do(tmp_path, monkeypatch):
    (tmp_path / "rattler.py").write_text(
        "class VirtualPackage: detect = list\n"
        "async def solve(*_, **__): raise OSError('no candidates\\n  for this system')\n"
        "install = None"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    cause = rf"from {conda.CHANNEL} \(no candidates for this system\): {WHAT_TO_DO}"
    with pytest.raises(StartupError, match=cause):
        find_store_binary()
    assert list(tmp_path.rglob("complete")) == []
