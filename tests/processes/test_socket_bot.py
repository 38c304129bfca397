"""examples/socket-bot.mjs, on real servers."""

import json
import re
import signal
import subprocess
from contextlib import contextmanager

import pytest

from tests.client.support import EXAMPLES
from tests.support.client import bearer, ok
from tests.support.metrics import metric_value
from tests.support.processes import Server, environment, find_program
from tests.support.waiting import TIMEOUT_SECONDS, eventually

ACCESS_KEY = "open-sesame"


@pytest.fixture(scope="module")
def start_bot():
    node = find_program("node")

    @contextmanager
    def start(server, *arguments, **variables):
        # Node 20 has its WebSocket only with this flag.
        command = [node, "--experimental-websocket", EXAMPLES / "socket-bot.mjs", *arguments]
        settings = environment(DOUBLOON_URL=server.url, no_proxy="127.0.0.1", **variables)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, env=settings, **pipes) as bot:
            try:
                yield bot
            finally:
                bot.kill()

    return start


@pytest.fixture(scope="module")
def closed(tmp_path_factory):
    options = ["--web-workers", 1, "--rate-limits", "moves_per_key=20/s"]
    directory = tmp_path_factory.mktemp("closed")
    with Server(directory, *options, DOUBLOON_ACCESS_KEY=ACCESS_KEY) as running:
        yield running
    assert "Traceback" not in running.output


def results(bot, server):
    """Waits for the bot to end. Returns the matches that it printed, and its other output."""
    printed, remarks = bot.communicate(timeout=2 * TIMEOUT_SECONDS)
    assert bot.returncode == 0, remarks
    matches = []
    for line in map(json.loads, printed.splitlines()):
        matches.append(ok(server.api.get(f"/v1/matches/{line['match']}")))
        assert (matches[-1]["rated"], matches[-1]["result"]) == (True, line["result"])
        assert not any(line["result"].get("timeouts", []))
    return matches, remarks


def player_of(match):
    [seat] = [seat for seat in match["seats"] if seat["kind"] == "player"]
    return seat


def test_it_registers_waits_out_a_rate_limit_and_reuses_its_key(start_bot, closed):
    with start_bot(closed, "deep-sea", "4", DOUBLOON_ACCESS_KEY=ACCESS_KEY) as bot:
        matches, remarks = results(bot, closed)
    name, key = re.search(r"Registered (.+)\. .* DOUBLOON_KEY=(\S+)", remarks).groups()
    assert len({match["id"] for match in matches}) == 4

    with start_bot(closed, DOUBLOON_KEY=key) as bot:
        [again], remarks = results(bot, closed)
    assert [player_of(match)["name"] for match in [*matches, again]] == [name] * 5
    assert key not in remarks


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        ([], {}, "access key"),
        ([], {"DOUBLOON_KEY": "wrong"}, "key"),
        (["chess"], {"DOUBLOON_ACCESS_KEY": ACCESS_KEY}, '"game"'),
        (["deep-sea", "many"], {}, "MATCHES"),
    ],
)
def test_it_stops_with_the_cause_of_a_refusal(start_bot, closed, arguments, variables, cause):
    with start_bot(closed, *arguments, **variables) as bot:
        printed, remarks = bot.communicate(timeout=TIMEOUT_SECONDS)
    assert (bot.returncode, printed) == (1, "")
    assert cause in remarks.splitlines()[-1]


def test_it_resumes_after_a_restart_and_reports_a_match_that_ended_meanwhile(start_bot, tmp_path):
    # The rate lets the bot begin its matches, and keeps it from finishing them.
    slow = Server(tmp_path, "--web-workers", 1, "--rate-limits", "moves_per_key=6/h")
    with slow:
        key = ok(slow.api.post("/v1/players", json={"name": "Grace"}))["key"]
        with start_bot(slow, "deep-sea", "2", DOUBLOON_KEY=key) as bot:
            refused = {"name": "socket_requests_total", "op": "move", "status": "429"}
            eventually(lambda: metric_value(slow.api, **refused), "the bot's moves")
            resigned, resumed = ok(slow.api.get("/v1/me/turns", headers=bearer(key)))["live"]
            bot.send_signal(signal.SIGSTOP)
            slow.stop()
            with Server(tmp_path, "--web-workers", 1, port=slow.port) as server:
                ok(server.api.post(f"/v1/matches/{resigned}/resign", headers=bearer(key)))
                eventually(lambda: ok(server.api.get(f"/v1/matches/{resigned}"))["result"])
                bot.send_signal(signal.SIGCONT)
                matches, remarks = results(bot, server)
    gave_up = {match["id"]: "resigned" in match["result"] for match in matches}
    assert gave_up == {resigned: True, resumed: False}
    assert "Reconnecting" in remarks
