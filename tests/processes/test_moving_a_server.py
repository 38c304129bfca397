"""A cursor, a receipt's key and a rematch outlive a crash, and a restore on another machine."""

import signal

from tests.support.client import Table, ok
from tests.support.feed import Follower
from tests.support.jose import KEYS, receipt_of, verified
from tests.support.processes import Server, alive, run
from tests.support.waiting import eventually


def test_they_outlive_kill_9_and_a_backup_from_before_their_first_use(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    for directory in (old, new):
        directory.mkdir()
    with Server(old) as server:
        first = server.api.short_match()
        asked = ok(first.rematch(0))
        assert run("export", tmp_path / "backup", "--data-dir", "data", cwd=old).returncode == 0
        keys, cursor = ok(server.api.get(KEYS)), Follower(server.api).page(limit=2)["next"]
        processes = server.descendants()
        server.stop(signal.SIGKILL)
        eventually(lambda: not any(map(alive, processes)), "the end of its processes")
    assert run("import", tmp_path / "backup", "--data-dir", "data", cwd=new).returncode == 0

    for directory in (old, new):
        with Server(directory) as server:
            table = Table(server.api, first.created)
            assert ok(server.api.get(KEYS)) == keys
            assert verified(receipt_of(table), keys)["match"] == first.id
            assert table.play_again().id == asked["id"]
            assert Follower(server.api, cursor).news() == [
                ("finished", first.id),
                ("created", asked["id"]),
                ("started", asked["id"]),
            ]
