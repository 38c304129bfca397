"""The examples and the guide, run as a newcomer would run them."""

import json
import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.client.support import EXAMPLES, invite, player_moves
from tests.support import ROOT
from tests.support.client import AI, GUEST, OPEN, ok
from tests.support.manual import code_blocks
from tests.support.players import Player, seat_of
from tests.support.processes import Command, environment, find_program, run
from tests.support.waiting import TIMEOUT_SECONDS, eventually

GUIDE = "docs/bots.md"


def output_of(command, server, cwd, **variables):
    done = subprocess.run(
        command,
        cwd=cwd,
        env=environment(DOUBLOON_URL=server.url, no_proxy="127.0.0.1", **variables),
        capture_output=True,
        text=True,
        timeout=2 * TIMEOUT_SECONDS,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def test_the_python_example_is_short_and_equals_the_one_in_the_guide():
    source = (EXAMPLES / "bot.py").read_text()
    assert len(source.splitlines()) <= 15
    assert code_blocks(GUIDE, "python")[0] == source


def test_the_python_example_and_then_the_guides_other_programs_run(server, tmp_path, keys):
    output = output_of([sys.executable, EXAMPLES / "bot.py"], server, tmp_path)
    assert output.count("Log verified.") == 3
    [file] = keys.iterdir()
    assert file.read_text().strip() not in output

    shutil.copy(EXAMPLES / "bot.py", tmp_path)
    _, *programs = code_blocks(GUIDE, "python")
    assert programs
    for program in [*programs, *code_blocks("README.md", "python", under="Write a bot")]:
        assert "Log verified." in output_of([sys.executable, "-c", program], server, tmp_path)


def test_the_javascript_and_shell_examples_play_a_rated_match_each(server, tmp_path):
    for program in ("curl", "jq", "node"):
        (tmp_path / program).symlink_to(find_program(program))
    [script] = code_blocks(GUIDE, "sh", under="Without Python")
    command = [
        "bash",
        "-euo",
        "pipefail",
        "-c",
        script.replace("http://127.0.0.1:8000", server.url),
    ]
    printed = output_of(command, server, ROOT, PATH=f"{tmp_path}:{os.environ['PATH']}")
    javascript, shell = map(json.loads, printed.splitlines())
    for output in (javascript, shell):
        match = server.api.get(f"/v1/matches/{output['match']}").json()
        assert (match["rated"], match["status"]) == (True, "finished")
        assert (match["result"], match["seats"][output["seat"]]["name"]) == (
            output["result"],
            "Grace",
        )
        assert not any(match["result"].get("timeouts", []))


def test_the_webhook_example_joins_and_plays_a_match_and_refuses_a_forged_event(
    server, rival, name, tmp_path
):
    shutil.copy(EXAMPLES / "webhook_bot.py", tmp_path)
    program, variables = ["webhook_bot.py", name], {"DOUBLOON_URL": server.url}
    with Command(tmp_path, program, "waits for webhooks", sys.executable, **variables) as bot:
        url = re.search(r"http://\S+", bot.output)[0]
        assert httpx.post(url, json={"type": "turn"}, trust_env=False).status_code == 401
        match_id = invite(rival, seat_of(name), AI)
        eventually(lambda: rival.match(match_id)["status"] == "finished")
    assert len(player_moves(rival.log(match_id), 0)) > 3
    assert "Traceback" not in bot.output


def test_the_feeds_example_goes_on_from_its_saved_cursor(server, rival, tmp_path):
    [program] = code_blocks("docs/client.md", "python", under="Following the feed")
    (tmp_path / "follow.py").write_text(program)
    variables = {"DOUBLOON_URL": server.url, "PYTHONUNBUFFERED": "1"}
    first = invite(rival, GUEST, OPEN)
    with Command(tmp_path, ["follow.py"], f"created {first}", sys.executable, **variables) as it:
        # Once a later page is printed, the first one's cursor has been saved.
        second = invite(rival, GUEST, OPEN)
        eventually(lambda: second in it.output)
    third = invite(rival, GUEST, OPEN)
    with Command(tmp_path, ["follow.py"], f"created {third}", sys.executable, **variables) as it:
        assert first not in it.output


def test_the_python_example_takes_its_name_and_tournament_from_the_environment(
    server, player, name, rival, cup, tmp_path
):
    cup_id = player.enter_tournament(cup(ai=["random"]))["id"]
    rival.start_tournament(cup_id)
    variables = {"DOUBLOON_NAME": name, "DOUBLOON_TOURNAMENT": cup_id}
    output = output_of([sys.executable, EXAMPLES / "bot.py"], server, tmp_path, **variables)
    assert output.count("Log verified.") == 2
    assert f"{name} has rank" in output


def test_the_javascript_example_plays_a_tournament_and_resumes_it(server, rival, cup, tmp_path):
    cup_id = cup(ai=["random"], max_concurrent=2)
    player = Player(server.api, f"JS {cup_id[:8]}")
    other = player.create(player.seat, GUEST)
    ok(player.post(f"/v1/tournaments/{cup_id}/entries"))
    rival.start_tournament(cup_id)
    eventually(lambda: len(player.turns()["invitations"]) == 2)
    # An earlier run had joined one match.
    ok(player.post(f"/v1/matches/{player.turns()['invitations'][0]}/join"))
    link = f"{server.url}/#/tournament/{cup_id}"
    command = [find_program("node"), EXAMPLES / "bot.mjs"]
    output = output_of(command, server, tmp_path, DOUBLOON_KEY=player.key, DOUBLOON_TOURNAMENT=link)
    *matches, entered, ended = output.splitlines()
    assert (entered, ended) == (f"{player.name} has entered Cup.", "Cup is finished.")
    assert [json.loads(it)["result"]["timeouts"] for it in matches] == [[0, 0]] * 2
    rows = ok(server.api.get(f"/v1/tournaments/{cup_id}/standings"))["standings"]
    assert [(it["matches"], it["forfeits"]) for it in rows] == [(2, 0)] * 2
    assert other.get()["seq"] == other.created["seq"]


def test_the_javascript_example_enters_a_tournament_and_waits(server, rival, cup, name, tmp_path):
    cup_id, player = cup(ai=["random"]), Player(server.api, name)
    shutil.copy(EXAMPLES / "bot.mjs", tmp_path)
    variables = {"DOUBLOON_KEY": player.key, "DOUBLOON_TOURNAMENT": cup_id}
    with Command(
        tmp_path, ["bot.mjs"], "entered", find_program("node"), DOUBLOON_URL=server.url, **variables
    ) as bot:
        rival.start_tournament(cup_id)
        assert bot.process.wait(TIMEOUT_SECONDS) == 0
    assert bot.output.count('"result"') == 2


@pytest.mark.parametrize(
    ("key", "message"), [("", "Set DOUBLOON_KEY"), ("wrong", "(unauthorized)")]
)
def test_the_javascript_example_says_in_one_line_that_it_needs_a_key(server, key, message):
    variables = {"DOUBLOON_URL": server.url, "DOUBLOON_KEY": key}
    done = run(EXAMPLES / "bot.mjs", cwd=ROOT, program=find_program("node"), **variables)
    [line] = done.stderr.splitlines()
    assert (done.returncode, message in line) == (1, True)
