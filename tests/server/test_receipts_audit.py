"""The commands of docs/receipts.md, and the audit of a real server's receipts."""

import json
import sys
from subprocess import check_output

from joserfc.jwk import OKPKey

from doubloon.matches import commands
from tests.support.client import DOWN, GUEST, ok
from tests.support.logs import Writer, ndjson
from tests.support.manual import code_blocks, run_manual_script
from tests.support.players import Player
from tests.support.processes import run
from tests.support.tournaments import Cup


def audit(*arguments, cwd):
    done = run("audit", *arguments, "--json", cwd=cwd, no_proxy="127.0.0.1")
    assert done.stderr == ""
    return done.returncode, json.loads(done.stdout)


def test_the_manuals_commands_keep_receipts_that_the_audit_and_joserfc_verify(server, tmp_path):
    lines = run_manual_script(code_blocks("docs/receipts.md", "sh"), server, tmp_path)
    assert lines[-1] == "The log is valid and complete, and the server signed all of it."
    match = ok(server.api.get(f"/v1/matches/{lines[0].split()[1]}"))
    [example] = code_blocks("docs/receipts.md", "python")
    printed = check_output([sys.executable, "-c", example], cwd=tmp_path, text=True)
    assert printed.split() == [match["id"], str(match["seq"]), match["hash"]]
    for key in json.loads((tmp_path / "keys.json").read_bytes())["keys"]:
        assert OKPKey.import_key(key).thumbprint() == key["kid"]


def test_the_keys_come_from_the_logs_own_server_unless_others_are_named(server, tmp_path):
    table = server.api.short_match()
    url, keys = server.url + table.path, f"{server.url}/.well-known/jwks.json"
    for named in ([], ["--keys", server.url], ["--keys", keys]):
        status, report = audit(url, "--receipt", f"{url}/receipt?at=2", *named, cwd=tmp_path)
        assert (status, report["keys"]) == (0, keys)
        assert report["signed"] == {table.id: {"seq": 2, "whole": False}}


def test_a_tournaments_url_gives_its_file_and_its_keys(server, name, tmp_path):
    cup = Cup(Player(server.api, name), ai=["random", "casual"])
    ok(cup.start())
    head = cup.get(wait=30)["hash"]
    receipt = f"{server.url}/v1/matches/{cup.matches()[-1]['id']}/receipt"
    status, report = audit(
        server.url + cup.path, "--head", head, "--receipt", receipt, cwd=tmp_path
    )
    assert (status, [it["status"] for it in report["receipts"]]) == (0, ["holds"])
    assert report["tournaments"][0]["standings"] == cup.get("/standings")["standings"]


def test_a_batchs_reply_and_a_forks_receipt_are_checked_as_they_were_saved(server, tmp_path):
    tables = [server.api.create(), server.api.create()]
    moves = [
        {"match": it.id, "token": it.tokens[0], "move": DOWN, "receipt": True} for it in tables
    ]
    (tmp_path / "batch").write_bytes(server.api.post("/v1/moves", json={"moves": moves}).content)
    parent = tables[1]
    ok(parent.resign(0))
    status, report = audit(server.url + parent.path, "--receipt", "batch", cwd=tmp_path)
    assert (status, [it["status"] for it in report["receipts"]]) == (0, ["other_match", "holds"])

    fork = ok(server.api.post(f"{parent.path}/forks", json={"at": 1, "seats": [GUEST, GUEST]}))
    url = f"{server.url}/v1/matches/{fork['id']}"
    status, report = audit(url, "--receipt=batch", f"--receipt={url}/receipt?at=1", cwd=tmp_path)
    statuses = [it["status"] for it in report["receipts"]]
    assert (status, statuses) == (1, ["other_match", "parent", "holds"])


def test_a_rewritten_end_fails_with_the_servers_receipt(server, tmp_path):
    table = server.api.short_match()
    *start, end = table.log()
    secret = bytes.fromhex(end["events"][-1]["secret"])
    (tmp_path / "log").write_bytes(ndjson(Writer(secret, start).add(commands.resign(1)).entries))
    (tmp_path / "end").write_bytes(server.api.get(f"{table.path}/receipt").content)
    status, report = audit("log", "--receipt", "end", "--keys", server.url, cwd=tmp_path)
    assert (status, report["fault"], report["receipts"][0]["status"]) == (1, None, "other_history")
