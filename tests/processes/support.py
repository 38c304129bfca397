"""A server with small limits, and a match that is long enough to reach them."""

import shutil
from pathlib import Path
from random import Random

from doubloon.matches.commands import Command
from doubloon.store import Store, connect
from tests.support.client import AI
from tests.support.processes import Server

LONG_SEQ = 1500


def serve_with_small_limits(directory, *options):
    shutil.copy(Path(__file__).with_name("small_limits.py"), directory / "sitecustomize.py")
    options += ("--web-workers", 1, "--ai-workers", 0)
    options += ("--trusted-proxies", "127.0.0.1", "--log-level", "info")
    return Server(directory, *options, PYTHONPATH=str(directory))


def long_match(server):
    """A live match whose log is larger than the kernel's socket buffers."""

    def play_at_random(draft):
        rng = Random(0)
        while (match := draft.match).turn is not None and match.seq < LONG_SEQ:
            move = rng.choice(match.game.legal_moves(match.state))
            draft.execute(Command("ai", match.turn, move))

    table = server.api.create(AI, AI, AI, AI, game="star-of-africa", seed="6")
    with connect(server.store_url) as redis:
        assert Store(redis).events.update(table.id, play_at_random).match.seq == LONG_SEQ
    return table
