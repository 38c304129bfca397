"""docs/socket.md against the server: its example runs, and its tables name every message."""

import re
import subprocess
import sys

from doubloon.api.schemas.socket import PUSH, REQUEST
from tests.support import ROOT
from tests.support.client import ok
from tests.support.manual import code_blocks
from tests.support.processes import environment
from tests.support.waiting import TIMEOUT_SECONDS

PAGE = "docs/socket.md"


def test_its_first_match_is_played_to_the_end(server):
    [example] = code_blocks(PAGE, "python")
    printed = subprocess.check_output(
        [sys.executable, "-c", example.replace(":8000", f":{server.port}")],
        env=environment(no_proxy="127.0.0.1"),
        text=True,
        timeout=TIMEOUT_SECONDS,
    )
    [match] = ok(server.api.get("/v1/matches?status=finished"))["matches"]
    assert printed == f"{match['result']}\n"


def test_its_tables_have_each_request_and_push_with_its_fields():
    text = (ROOT / PAGE).read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(?!op`|push`)(\w+)` \|([^|]*)\|", text, re.MULTILINE)
    assert {name: set(re.findall(r"`(\w+)`", fields)) for name, fields in rows} == {
        name: schema.fields.keys() - {"op", "id", "push"}
        for name, schema in (REQUEST.variants | PUSH.variants).items()
    }
