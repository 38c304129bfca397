"""Redis and Valkey as the embedded store."""

import os
import resource
import subprocess
import sys

import pytest
from redis import OutOfMemoryError

from doubloon.runtime.embedded_store.memory import default_store_memory
from doubloon.runtime.embedded_store.server import url_if_running
from doubloon.runtime.store_access import opened_store
from doubloon.runtime.store_settings import StoreSettings
from doubloon.store import connect
from tests.support.logs import finished, ndjson
from tests.support.processes import DOUBLOON, environment
from tests.support.waiting import eventually

MB = 2**20


def test_the_store_starts_under_a_locale_that_is_not_installed(binary, tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    with opened_store(StoreSettings(tmp_path, store_binary=str(binary)), create=True) as store:
        assert store.players.register("Ada", "key").name == "Ada"


@pytest.mark.parametrize(("setting", "cap"), [(None, default_store_memory()), (0, 0), (9, 9 * MB)])
def test_its_memory_is_capped_by_default_or_by_the_setting(binary, tmp_path, setting, cap):
    settings = StoreSettings(tmp_path, store_binary=str(binary), store_memory_mb=setting)
    with opened_store(settings, create=True), connect(url_if_running(tmp_path)) as redis:
        assert redis.info("memory")["maxmemory"] == cap


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the limit")
def test_under_an_address_space_limit_it_fills_up_and_does_not_abort(binary, tmp_path):
    with subprocess.Popen(
        [DOUBLOON, "import", "--data-dir", tmp_path, "--store-binary", binary],
        env=environment(),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (400 * MB, 400 * MB)),
        stdin=subprocess.PIPE,
    ) as importing:
        # The import keeps its store running while it waits for more input.
        importing.stdin.write(ndjson(finished()) * 100)
        importing.stdin.flush()
        with connect(eventually(lambda: url_if_running(tmp_path)), timeout=60) as redis:

            def fill():
                for number in range(400):
                    with redis.pipeline(transaction=False) as pipeline:
                        for _ in range(1000):
                            pipeline.xadd(f"ballast:{number}", {"entry": os.urandom(1000)})
                        pipeline.execute()

            with pytest.raises(OutOfMemoryError):
                fill()
            eventually(lambda: not redis.info("persistence")["aof_rewrite_in_progress"])
            info = redis.info()
    assert (info["maxmemory"], info["aof_last_bgrewrite_status"]) == (100 * MB, "ok")
    assert info["aof_rewrites"] > 0
