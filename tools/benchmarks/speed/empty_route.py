"""The ceiling for one move a request: stock Flask and gunicorn, with a route that does nothing."""

import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from doubloon.runtime.web.settings import WebSettings
from doubloon.store import keys
from tests.support.processes import environment, free_port
from tools.benchmarks.speed.connection import HOST, connected
from tools.benchmarks.speed.drivers import MOVES_PER_MATCH
from tools.benchmarks.speed.server import Target, listening
from tools.benchmarks.speed.tally import Tally


@contextmanager
def serving() -> Iterator[Target]:
    port = free_port()
    command = [
        *(sys.executable, "-m", "gunicorn", "tools.benchmarks.speed.empty_app:app"),
        *("--bind", f"{HOST}:{port}", "--log-level", "warning", "--no-control-socket"),
        *("--worker-class", "gevent", "--workers", str(WebSettings().web_workers)),
    ]
    with listening(command, port, environment()) as server:
        yield server


async def play(port: int, tally: Tally) -> None:
    """Sends what `play_singly` sends for its moves."""
    async with connected(port) as connection:
        while True:
            match_id, token = keys.new_match_id(), secrets.token_urlsafe()
            tally.begin(match_id)
            for seq in range(MOVES_PER_MATCH):
                body = {"move": {"type": "roll"}, "seq": seq}
                await connection.post(f"/v1/matches/{match_id}/moves", body, token)
                tally.moves += 1
            tally.finish(match_id, MOVES_PER_MATCH)
