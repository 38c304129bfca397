"""A logged event stays one line, whatever is in it."""

import json
import subprocess
import sys

import pytest

from tests.support.processes import environment

SCRIPT = r"""
import logging
from doubloon.runtime.log_setup import log_to_stderr
log_to_stderr("web")
logging.getLogger("redis").info("a library's chatter")
logging.getLogger("doubloon.any").info("a\nb\x1b\udc80", extra={"cause": "c\r\nd"})
"""


def logged(**settings):
    command = [sys.executable, "-c", SCRIPT]
    return subprocess.run(command, env=environment(**settings), capture_output=True).stderr


def test_the_format_is_json_unless_stderr_is_a_terminal():
    line = json.loads(logged(DOUBLOON_LOG_LEVEL="info"))
    assert line.keys() == {"time", "level", "role", "pid", "message", "cause"}
    assert (line["level"], line["role"], line["message"]) == ("info", "web", "a\nb\x1b\\udc80")


@pytest.mark.parametrize(("level", "lines"), [("DEBUG", 1), ("", 0)])
def test_text_is_escaped(level, lines):
    output = logged(DOUBLOON_LOG_LEVEL=level, DOUBLOON_LOG_FORMAT="text").splitlines()
    assert len(output) == lines
    assert all(rb"web info a\nb\x1b" in it and it.endswith(rb"cause=c\r\nd") for it in output)
