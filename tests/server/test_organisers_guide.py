"""Runs the commands of docs/tournaments.md exactly as written."""

import csv
import re

from tests.support import ROOT
from tests.support.manual import code_blocks, run_manual_script
from tests.support.waiting import TIMEOUT_SECONDS

# If a step fails, no bot is left behind and no loop goes on for ever.
GUARDS = f"""
exec 2>&1
trap 'kill $(jobs -p) 2> /dev/null || true' EXIT
sleep() {{ ((SECONDS < {2 * TIMEOUT_SECONDS})) || exit 1; command sleep "$1"; }}
"""


def test_the_guide_leads_from_a_class_list_to_audited_standings(server, tmp_path, keys):
    serve, *steps = code_blocks("docs/tournaments.md", "sh")
    assert serve == "doubloon serve\n"
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    script = [GUARDS, f"export DOUBLOON_DATA_DIR={server.data_dir}", *steps, "wait"]
    lines = run_manual_script(script, server, tmp_path)

    assert "Autumn Cup is finished, after 12 matches." in lines
    page = (ROOT / "docs/tournaments.md").read_text(encoding="utf-8")
    headings = re.search("^Rank .*", page, re.MULTILINE)[0].split()
    # One table is the organiser's, and the other the audit's.
    assert [it.split() for it in lines].count(headings) == 2
    with (tmp_path / "standings.csv").open(encoding="utf-8-sig") as file:
        played = {it["name"]: (it["matches"], it["forfeits"]) for it in csv.DictReader(file)}
    names = ["Ada Lovelace", "Grace Hopper", "José García", "ai:casual"]
    assert played == dict.fromkeys(names, ("6", "0"))
