"""Runs this folder's Node scripts."""

import subprocess
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def node(script, *arguments):
    command = ["node", Path(__file__).with_name(script), *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()
