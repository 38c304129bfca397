"""The default cap on the store's memory."""

import os
import resource
import subprocess
import sys

import psutil
import pytest

from doubloon.runtime.embedded_store.memory import default_store_memory
from tests.support import ROOT

MB = 2**20


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        ("0::/", {"memory.max": 400 * MB}),
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": 400 * MB, "c/memory.max": MB}),
        ("0::/a/b", {"a/b/memory.max": 400 * MB, "a/memory.max": 800 * MB}),
        ("4:memory:/docker/1f\n0::/", {"memory/memory.limit_in_bytes": 400 * MB}),
        ("5:cpu:/c\n4:blkio,memory:/a", {"memory/a/memory.limit_in_bytes": 400 * MB}),
    ],
)
def test_the_default_is_a_quarter_of_a_containers_limit(tmp_path, membership, files):
    files = {f"sys/fs/cgroup/{name}": it for name, it in files.items()}
    for name, content in {"proc/self/cgroup": membership, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    assert default_store_memory(tmp_path) == 100 * MB


@pytest.mark.parametrize("limit", [None, resource.RLIMIT_AS, resource.RLIMIT_DATA])
def test_the_default_is_a_quarter_of_the_machines_memory_or_of_a_process_limit(
    tmp_path, monkeypatch, limit
):
    def getrlimit(asked):
        return 400 * MB if asked == limit else resource.RLIM_INFINITY, resource.RLIM_INFINITY

    monkeypatch.setattr(resource, "getrlimit", getrlimit)
    whole = psutil.virtual_memory().total if limit is None else 400 * MB
    assert default_store_memory(tmp_path) == whole // 4


@pytest.mark.skipif(sys.platform != "linux", reason="the script runs in a Linux container")
@pytest.mark.parametrize(
    ("limit", "setting", "cap"),
    [("-v", "", 100 * MB), ("-d", "", 100 * MB), ("-v", "0", "0mb"), ("-v", "700", "700mb")],
)
def test_composes_store_has_the_same_default(tmp_path, limit, setting, cap):
    line = f'ulimit {limit} {400 * 1024}; sh "$0" "$1" echo'
    output = subprocess.check_output(
        ["sh", "-c", line, ROOT / "docker/start-valkey.sh", tmp_path],
        env={"PATH": os.environ["PATH"], "DOUBLOON_STORE_MEMORY_MB": setting},
        text=True,
    )
    assert output.split()[-2:] == ["--maxmemory", str(cap)]
