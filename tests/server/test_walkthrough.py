"""Runs the shell examples of the README and docs/first-match.md exactly as written."""

import json
import re
import subprocess
import sys

from tests.support.manual import code_blocks, run_manual_script, run_manual_verifier


def test_the_readmes_curl_lines_play_a_match_and_replay_audit_and_fork_it(server, tmp_path):
    start = code_blocks("README.md", "sh", under="Play with curl")
    script = [*start, *code_blocks("docs/first-match.md", "sh")]
    lines = run_manual_script(script, server, tmp_path)
    fork, match = server.api.get("/v1/matches").json()["matches"]
    assert (match["status"], fork["status"], fork["parent"]) == (
        "finished",
        "finished",
        match["id"],
    )
    served = lines.index(json.dumps(match["result"], separators=(",", ":")))
    assert re.search("wins|share the win", lines[served - 1])
    assert f"Deep Sea Adventure, match {match['id']}, after entry 10" in lines
    assert lines[-2] == "The log is valid and complete, and holds your hash."
    assert json.loads(lines[-1]) == fork["result"]

    [example] = code_blocks("docs/audit.md", "python")
    printed = subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, text=True)
    assert printed == f"True {match['result']}\n"
    for it in (match, fork):
        log = server.api.get(f"/v1/matches/{it['id']}/log").content
        assert run_manual_verifier(log, tmp_path).endswith(
            f"match {it['id']} are sound, up to {it['hash']}"
        )
