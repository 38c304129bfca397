"""A Deep Sea Adventure bot: it dives for one chip and turns back."""

from doubloon_client import Match, Move, run


def dive(match: Match) -> Move:
    me = match["state"]["divers"][match["turn"]]
    wishes = [{"type": "roll", "direction": "up"}, {"type": "pass"}]
    if not me["carrying"]:
        wishes = [{"type": "roll", "direction": "down"}, {"type": "take"}]
    return next((move for move in wishes if move in match["legal_moves"]), match["legal_moves"][-1])


if __name__ == "__main__":
    run(dive, "deep-sea", name="Ada", matches=3, fill_after=0)
