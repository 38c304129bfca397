"""The examples and the guide, run as a newcomer would run them."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib

import doubloon_client
from doubloon.runtime.embedded_store.conda import fetched
from tests.client.support import EXAMPLES
from tests.support import ROOT
from tests.support.manual import code_blocks
from tests.support.processes import environment
from tests.support.waiting import PATIENCE_SECONDS

GUIDE = "docs/bots.md"


def output_of(command, server, cwd, **variables):
    done = subprocess.run(
        command,
        cwd=cwd,
        env=environment(DOUBLOON_URL=server.url, no_proxy="127.0.0.1", **variables),
        capture_output=True,
        text=True,
        timeout=2 * PATIENCE_SECONDS,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def test_the_python_example_is_short_and_is_the_guides():
    source = (EXAMPLES / "bot.py").read_text()
    assert len(source.splitlines()) <= 15
    assert code_blocks(GUIDE, "python")[0] == source


def test_the_python_example_and_then_the_guides_other_programs_run(server, tmp_path, keys):
    told = output_of([sys.executable, EXAMPLES / "bot.py"], server, tmp_path)
    assert told.count("Log verified.") == 3
    [file] = keys.iterdir()
    assert file.read_text().strip() not in told

    shutil.copy(EXAMPLES / "bot.py", tmp_path)
    _, *programs = code_blocks(GUIDE, "python")
    assert programs
    for program in [*programs, *code_blocks("README.md", "python", under="Write a bot")]:
        assert "Log verified." in output_of([sys.executable, "-c", program], server, tmp_path)


def test_the_javascript_and_shell_examples_play_a_rated_match_each(server, tmp_path):
    for program in ("curl", "jq"):
        (tmp_path / program).symlink_to(shutil.which(program) or fetched(program))
    (tmp_path / "node").symlink_to(shutil.which("node") or fetched("nodejs").with_name("node"))
    [script] = code_blocks(GUIDE, "sh", under="Without Python")
    command = [
        "bash",
        "-euo",
        "pipefail",
        "-c",
        script.replace("http://127.0.0.1:8000", server.url),
    ]
    printed = output_of(command, server, ROOT, PATH=f"{tmp_path}:{os.environ['PATH']}")
    node, shell = map(json.loads, printed.splitlines())
    for told in (node, shell):
        match = server.api.get(f"/v1/matches/{told['match']}").json()
        assert (match["rated"], match["status"]) == (True, "finished")
        assert (match["result"], match["seats"][told["seat"]]["name"]) == (told["result"], "Grace")
        assert not any(match["result"].get("timeouts", []))


def test_the_library_needs_httpx_alone():
    project = tomllib.loads((ROOT / "client/pyproject.toml").read_text())["project"]
    assert [it.partition(">")[0] for it in project["dependencies"]] == ["httpx"]
    imported = set()
    for source in (ROOT / "client/doubloon_client").rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.partition(".")[0])
    assert imported - sys.stdlib_module_names == {"doubloon_client", "httpx"}


def test_whatever_is_not_plainly_private_is_exported_and_in_the_manual():
    def public(thing):
        return {name for name in dir(thing) if not name.startswith("_")}

    assert public(doubloon_client) == set(doubloon_client.__all__)
    error = doubloon_client.ApiError({"code": "", "status": 0})
    with doubloon_client.Client() as client:
        names = public(doubloon_client) | public(client) | public(error) - public(Exception)
    manual = (ROOT / "docs/client.md").read_text()
    assert names - set(re.findall(r"`(\w+)[`(]", manual)) == set()
