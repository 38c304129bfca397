"""Bots on a server with an access key and low rate limits."""

import json
import os
import subprocess

import pytest

from doubloon_client import Client, ForbiddenError, UnauthorizedError, run
from tests.client.support import EXAMPLES, GAME, dive
from tests.support.client import AI, GUEST, bearer
from tests.support.processes import Server, environment, find_program
from tests.support.waiting import TIMEOUT_SECONDS, eventually

KEY = "open-sesame"
pytestmark = pytest.mark.usefixtures("keys")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    options = ["--web-workers", 1, "--rate-limits", "requests_per_key=10/s"]
    with Server(tmp_path_factory.mktemp("closed"), *options, DOUBLOON_ACCESS_KEY=KEY) as running:
        yield running
    assert "Traceback" not in running.output


def exhaust_rate_limit(server, key):
    eventually(lambda: server.api.get("/v1/me", headers=bearer(key)).status_code == 429)


@pytest.mark.parametrize(("key", "error"), [(None, UnauthorizedError), ("no", ForbiddenError)])
def test_a_bot_without_the_access_key_is_told_how_to_give_it(server, name, key, error):
    with pytest.raises(error) as raised:
        run(dive, GAME, name=name, url=server.url, access_key=key)
    assert raised.value.__notes__ == ["Give the access key as access_key= or DOUBLOON_ACCESS_KEY."]


def test_a_client_with_the_access_key_creates_and_forks(server, name, monkeypatch):
    monkeypatch.setenv("DOUBLOON_ACCESS_KEY", KEY)
    with Client(server.url) as client:
        client.login(name)
        match = client.create_match(GAME, [{"kind": "player", "name": name}, GUEST])
        client.resign(match["id"])
        assert client.fork(match["id"], 0, [GUEST, AI])["status"] == "playing"


def test_a_player_logs_in_without_the_access_key_but_only_under_their_own_name(server, name):
    with Client(server.url, access_key=KEY) as client:
        key, other = client.register(name)["key"], client.register(f"Not {name}")["name"]
    with Client(server.url, key) as client:
        assert client.login(name.upper())["name"] == name
        for stranger in (other, "Nobody"):
            with pytest.raises(UnauthorizedError, match="access key"):
                client.login(stranger)


def test_the_bots_wait_out_a_429(server, name, tmp_path):
    for program in ("curl", "jq"):
        (tmp_path / program).symlink_to(find_program(program))
    node = find_program("node")
    with Client(server.url, access_key=KEY) as client:
        keys = [client.register(f"{name} {number}")["key"] for number in range(3)]
    variables = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "no_proxy": "127.0.0.1"}
    bots = []
    for command in ([node, EXAMPLES / "bot.mjs"], ["bash", EXAMPLES / "bot.sh"]):
        exhaust_rate_limit(server, key := keys.pop())
        settings = environment(DOUBLOON_URL=server.url, DOUBLOON_KEY=key, **variables)
        bots.append(subprocess.Popen(command, env=settings, stdout=subprocess.PIPE))
    try:
        exhaust_rate_limit(server, keys[0])
        [match] = run(dive, GAME, key=keys[0], url=server.url, fill_after=0)
        printed = [json.loads(bot.communicate(timeout=TIMEOUT_SECONDS)[0]) for bot in bots]
        assert all(it["result"]["winners"] for it in [match, *printed])
    finally:
        for bot in bots:
            bot.kill()
            bot.wait()
