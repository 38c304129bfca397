"""The manual's examples, for tests that run them."""

import re
import subprocess
import sys

from tests.support import ROOT


def code_blocks(page, language, under=""):
    """The code blocks of a page, or of its section with the heading `under`."""
    text = (ROOT / page).read_text(encoding="utf-8")
    if under:
        text = text.split(f"\n## {under}\n")[1].split("\n## ")[0]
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
