"""Four bots, each in a process of its own, and a server that dies in the middle."""

import re
import signal
from contextlib import ExitStack

from doubloon.matches.audit import audit
from doubloon_client import Client
from tests.client.support import GAME, start_example_bot
from tests.support.processes import Server
from tests.support.waiting import TIMEOUT_SECONDS, eventually

NAMES = ["Ada", "Bo", "Cy", "Di"]
MATCHES = 100
# All four play in every match, so no bot is left at the end with tickets and no opponents.
SETTINGS = {"seats": len(NAMES), "matches": MATCHES, "concurrency": 50}


def test_four_bots_play_100_rated_matches_across_a_restart(tmp_path, keys):
    outputs = [tmp_path / f"{name}.out" for name in NAMES]

    def verified(output):
        return re.findall(r"Match (\w+): .*Log verified", output.read_text())

    with ExitStack() as stack:
        with Server(tmp_path, "--no-rate-limit") as server:
            bots = []
            for name, output in zip(NAMES, outputs, strict=True):
                bots.append(start_example_bot(server.url, output, name=name, **SETTINGS))
                stack.callback(bots[-1].kill)
            eventually(lambda: len(verified(outputs[0])) >= 40, "40 matches")
            server.stop(signal.SIGKILL)
        assert [bot.poll() for bot in bots] == [None] * len(NAMES)

        server = stack.enter_context(Server(tmp_path, "--no-rate-limit", port=server.port))
        for bot, output in zip(bots, outputs, strict=True):
            assert bot.wait(3 * TIMEOUT_SECONDS) == 0, output.read_text()

        client = stack.enter_context(Client(server.url))
        matches = list(client.matches())
        assert [(it["status"], it["rated"]) for it in matches] == [("finished", True)] * MATCHES
        for output in outputs:
            assert "Trying again" in output.read_text()
            assert sorted(verified(output)) == sorted(it["id"] for it in matches)
        for match in matches:
            log = client.log(match["id"])
            report = audit(log, match["hash"])
            assert (report.valid, report.complete) == (True, True)
            assert {entry["by"] for entry in log} == {"player", "server"}

        def counted():
            board = {it["name"]: (it["matches"], it["wins"]) for it in client.leaderboard(GAME)}
            return board if sum(it[0] for it in board.values()) >= MATCHES * len(NAMES) else None

        winners = [it["seats"][seat]["name"] for it in matches for seat in it["result"]["winners"]]
        assert eventually(counted) == {name: (MATCHES, winners.count(name)) for name in NAMES}
