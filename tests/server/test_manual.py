"""The manual's instructions, followed to the letter."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from doubloon.runtime.conda import fetched
from tests.games.tutorial import PLAYER, RULES
from tests.support import ROOT
from tests.support.manual import code_blocks, verified
from tests.support.processes import environment, run


def test_the_readmes_curl_lines_play_a_match_and_replay_audit_and_fork_it(server, tmp_path):
    script = "\n".join(code_blocks("README.md", "sh", under="Play a match"))
    (tmp_path / ".venv").symlink_to(Path(sys.executable).parents[1])
    for program in ("curl", "jq"):
        (tmp_path / program).symlink_to(shutil.which(program) or fetched(program))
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
        assert verified(log, tmp_path).endswith(f"match {it['id']} are sound, up to {it['hash']}")


def test_a_new_game_needs_only_its_folder_its_registration_and_its_ai(tmp_path):
    shutil.copytree(ROOT / "service/doubloon", tmp_path / "doubloon")
    shutil.copytree(ROOT / "workers/doubloon_workers", tmp_path / "doubloon_workers")
    games = tmp_path / "doubloon/games"
    (games / "beachcomber").mkdir()
    (games / "beachcomber/__init__.py").write_text(RULES)
    (tmp_path / "doubloon_workers/ai/beachcomber.py").write_text(PLAYER)
    with (games / "registry.py").open("a") as registry:
        print("from doubloon.games.beachcomber import Beachcomber", file=registry)
        print("REGISTERED.append(Beachcomber())", file=registry)

    demo = run("demo", "--game", "beachcomber", "--seed", 1, cwd=tmp_path, PYTHONPATH=str(tmp_path))
    assert (demo.returncode, demo.stderr) == (0, "")
    assert "Casual AI 2 leaves the beach." in demo.stdout
    assert "BeachcomberMoveDig" in run("openapi", cwd=tmp_path, PYTHONPATH=str(tmp_path)).stdout
