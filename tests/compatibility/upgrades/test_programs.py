"""Each release's client, example bots and verifier work with today's server."""

import json
import os
import sys

import pytest

from doubloon.games import current_games
from tests.compatibility.record import RELEASES, extract
from tests.support.client import AI, GUEST, OPEN, Table, ok
from tests.support.players import Player, ranked
from tests.support.processes import find_program, run

# A release's client comes first on the path, and says so.
WHICH_CLIENT = "import doubloon_client; print(doubloon_client.__file__)"


@pytest.fixture(scope="module", params=sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def programs(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("programs")
    extract(request.param / "programs.tar.gz", folder)
    return folder


@pytest.fixture
def output_of(programs, server, tmp_path):
    def output(program, *arguments, **variables):
        variables |= {"DOUBLOON_URL": server.url, "XDG_CONFIG_HOME": str(tmp_path), "no_proxy": "*"}
        path = str(programs / "client")
        done = run(*arguments, cwd=programs, program=program, PYTHONPATH=path, **variables)
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    return output


def test_its_python_client_plays_rated_matches_and_verifies_them(programs, output_of, name):
    assert output_of(sys.executable, "-c", WHICH_CLIENT).startswith(str(programs))
    # The releases share a server, so they cannot all be Ada.
    output = output_of(sys.executable, "examples/bot.py", DOUBLOON_NAME=name)
    assert output.count("Log verified.") == 3


@pytest.mark.parametrize(("program", "bot"), [("node", "bot.mjs"), ("bash", "bot.sh")])
def test_its_other_bots_play_a_rated_match(server, output_of, tmp_path, name, program, bot):
    for tool in ("curl", "jq", "node"):
        (tmp_path / tool).symlink_to(find_program(tool))
    variables = {
        "DOUBLOON_KEY": Player(server.api, name).key,
        "PATH": f"{tmp_path}:{os.environ['PATH']}",
    }
    played = json.loads(output_of(program, f"examples/{bot}", **variables))
    match = ok(server.api.get(f"/v1/matches/{played['match']}"))
    assert (match["rated"], match["result"]) == (True, played["result"])


def test_its_manuals_verifier_accepts_todays_ordinary_matches(server, output_of, tmp_path, name):
    api = server.api
    tables = [api.create(AI, AI, AI, game=game) for game in current_games()]
    tables += [api.create(GUEST, OPEN, turn_seconds=600), api.create(GUEST, AI, seed="kept")]
    tables[-2].tokens[1] = ok(tables[-2].join())["token"]
    for table in tables:
        table.play_out()
    fork = api.post(f"{tables[0].path}/forks", json={"at": 9, "seats": [AI] * 3})
    tables += [Table(api, ok(fork)), ranked(*(Player(api, f"{name} {it}") for it in "AB"))]
    tables[-2].play_out()
    for table in tables:
        (tmp_path / "log").write_bytes(api.get(f"{table.path}/log").content)
        verdict = output_of(sys.executable, "-I", "-S", "verifier.py", tmp_path / "log")
        assert verdict.endswith(f"match {table.id} are sound, up to {table.get()['hash']}\n")
        assert table.log()[0]["events"][0]["format"] == 1
