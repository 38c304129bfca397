"""Receipts through `doubloon rotate-key` and a restore, as docs/receipts.md describes them."""

import json

from tests.support.client import DOWN, PASS, ok
from tests.support.processes import Server, run

SMALL = ("--ai-workers", 0, "--web-workers", 1)


def test_a_restore_signs_another_history_and_a_revoked_key_proves_nothing(short_dir):
    def doubloon(*arguments, status=0):
        done = run(*arguments, cwd=short_dir, no_proxy="127.0.0.1")
        assert done.returncode == status, done.stderr
        return done.stdout

    old, new = short_dir / "old", short_dir / "new"
    old.mkdir()
    new.mkdir()
    with Server(old, *SMALL) as server:
        table = server.api.create()
        ok(table.move(0, DOWN))
        doubloon("export", "backup", "--data-dir", server.data_dir)
        (short_dir / "lost").write_bytes(table.move(0, PASS, {"receipt": 1}).content)
    doubloon("import", "backup", "--data-dir", "new/data")
    doubloon("rotate-key", "--data-dir", "new/data")

    with Server(new, *SMALL) as server:
        table.api, url = server.api, server.url + table.path
        ok(table.resign(1))
        said = doubloon("audit", url, "--receipt=lost", f"--receipt={url}/receipt", status=1)
        assert "replaced the secret at entry 2" in said
        assert "restored from an older backup" in said
        assert said.endswith("The server signed two histories that contradict each other.\n")

        doubloon("rotate-key", "--revoke-past", "--data-dir", "new/data")
        report = json.loads(doubloon("audit", url, "--receipt=lost", "--json", status=2))
        assert report["receipts"][0]["status"] == "unknown_key"
