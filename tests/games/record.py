"""Records a game's fixture, once: python -m tests.games.record GAME SEED STYLE STYLE..."""

import sys
from pathlib import Path

import orjson

from doubloon.games import current_games
from doubloon.matches import match_view
from doubloon.matches.entries import encode
from tests.games.support import playout

RECORDED = Path(__file__).parent / "recorded"


def recording(game):
    """The paths of a game's recorded log, and of the match as it ended."""
    name = f"{game.id}.v{game.rules}"
    return RECORDED / f"{name}.ndjson", RECORDED / f"{name}.json"


def record(game, seed, styles):
    log, ending = recording(game)
    played = list(playout(game, styles, seed))
    content = b"".join(encode(entry) + b"\n" for entry, _ in played)
    if log.exists():
        if log.read_bytes() != content:
            sys.exit(f"{log.name} holds another match. Changed rules need a new version.")
        return
    log.write_bytes(content)
    view = match_view(played[-1][1])
    ending.write_bytes(orjson.dumps({key: view[key] for key in ("result", "state")}) + b"\n")


if __name__ == "__main__":
    record(current_games()[sys.argv[1]], sys.argv[2], sys.argv[3:])
