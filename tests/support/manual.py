"""The manual's examples, for tests that run them."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT
from tests.support.processes import environment, find_program


def section(page, heading):
    """The text under a heading, or the whole page if the heading is empty."""
    text = (ROOT / page).read_text(encoding="utf-8")
    return text.split(f"\n## {heading}\n")[1].split("\n## ")[0] if heading else text


def code_blocks(page, language, under=""):
    """The code blocks of a page, or of its section with the heading `under`."""
    text = section(page, under)
    blocks = re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    assert blocks
    return blocks


def run_manual_verifier(log, directory):
    """Runs the manual's verifier on a log, with the standard library alone. Returns its output."""
    [verifier] = code_blocks("docs/log-format.md", "python")
    (directory / "log").write_bytes(log)
    command = [sys.executable, "-I", "-S", "-c", verifier, directory / "log"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert bool(done.returncode) == bool(done.stderr) != bool(done.stdout)
    return (done.stdout + done.stderr).strip()


def run_manual_script(blocks, server, directory):
    """Runs shell examples one after the other against `server`. Returns the lines they print."""
    script = "\n".join(blocks).replace("http://127.0.0.1:8000", server.url)
    (directory / ".venv").symlink_to(Path(sys.executable).parents[1])
    for program in ("curl", "jq"):
        (directory / program).symlink_to(find_program(program))
    path = f"{directory}:{directory}/.venv/bin:{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        cwd=directory,
        env=environment(no_proxy="127.0.0.1", PATH=path),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()
