"""A client author's folder, set up as a section of the manual says."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT
from tests.support.logs import GAME_IDS
from tests.support.manual import code_blocks
from tests.support.processes import environment
from tests.support.waiting import TIMEOUT_SECONDS

MANUAL = "docs/generated-clients.md"
PROGRAMS = Path(__file__).with_name("programs")
# What the manual's programs print: the air at the start of Deep Sea Adventure.
FULL_TANK = "25\n"


class Project:
    def __init__(self, folder, section, url):
        self.folder, self._section, self.url = folder, section, url
        for name in ("openapi.yaml", "node_modules"):
            (folder / name).symlink_to(ROOT / name)
        [command] = code_blocks(MANUAL, "sh", section)
        self.run("sh", "-ec", command)

    def run(self, *command):
        """Returns the command's output, if it succeeds."""
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=environment(
                PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
                NO_PROXY="127.0.0.1",
                # These programs end before the JVM's optimising compiler would pay.
                JAVA_TOOL_OPTIONS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
            ),
            capture_output=True,
            text=True,
            timeout=10 * TIMEOUT_SECONDS,
        )
        assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
        return done.stdout

    def add_example(self, language, name):
        [program] = code_blocks(MANUAL, language, self._section)
        (self.folder / name).write_text(program.replace("http://127.0.0.1:8000", self.url))

    def compile_typescript(self, programs):
        """Compiles the manual's program as first.js, and those of a folder, under `strict`."""
        self.add_example("ts", "first.ts")
        for program in (PROGRAMS / programs).iterdir():
            (self.folder / program.name).write_text(program.read_text())
        (self.folder / "package.json").write_text('{"type": "module"}')
        (self.folder / "settings.ts").write_text(
            f"export const BASE = {json.dumps(self.url)};\n"
            f"export const GAMES = {json.dumps(GAME_IDS)} as const;\n"
        )
        sources = [it.name for it in self.folder.glob("*.ts")]
        options = [
            "--strict",
            "--target",
            "es2022",
            "--module",
            "es2022",
            "--moduleResolution",
            "bundler",
        ]
        self.run("npx", "tsc", *options, *sources)
        assert self.run("node", PROGRAMS / "untyped.mjs", *sources) == ""
