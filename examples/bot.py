from os import getenv

from doubloon_client import Match, Move, run


def dive(match: Match) -> Move:
    """Dives for one chip in Deep Sea Adventure, and turns back."""
    wishes = [{"type": "roll", "direction": "down"}, {"type": "take"}]
    if match["state"]["divers"][match["turn"]]["carrying"]:
        wishes = [{"type": "roll", "direction": "up"}, {"type": "pass"}]
    return next((move for move in wishes if move in match["legal_moves"]), match["legal_moves"][-1])


if __name__ == "__main__":
    run(dive, "deep-sea", name=getenv("DOUBLOON_NAME", "Ada"), matches=3, fill_after=0)
