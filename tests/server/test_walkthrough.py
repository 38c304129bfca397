"""Runs the shell examples of the README and docs/first-match.md exactly as written."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from doubloon.runtime.embedded_store.conda import fetch_program
from tests.support.manual import code_blocks, run_manual_verifier
from tests.support.processes import environment


def test_the_readmes_curl_lines_play_a_match_and_replay_audit_and_fork_it(server, tmp_path):
    start = code_blocks("README.md", "sh", under="Play with curl")
    script = "\n".join([*start, *code_blocks("docs/first-match.md", "sh")])
    (tmp_path / ".venv").symlink_to(Path(sys.executable).parents[1])
    for program in ("curl", "jq"):
        (tmp_path / program).symlink_to(shutil.which(program) or fetch_program(program))
    played = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script.replace("http://127.0.0.1:8000", server.url)],
        cwd=tmp_path,
        env=environment(no_proxy="127.0.0.1", PATH=f"{tmp_path}:{os.environ['PATH']}"),
        capture_output=True,
        text=True,
    )
    assert (played.returncode, played.stderr) == (0, "")
    fork, match = server.api.get("/v1/matches").json()["matches"]
    assert (match["status"], fork["status"], fork["parent"]) == (
        "finished",
        "finished",
        match["id"],
    )
    lines = played.stdout.splitlines()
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
