"""A match as the API shows it."""

from doubloon.games import Json
from doubloon.matches.match import Match


def match_view(match: Match, *, labels: bool = False) -> Json:
    game, turn = match.game, match.turn
    legal_moves = [] if turn is None else game.legal_moves(match.state)
    view = {
        "id": match.id,
        "game": game.id,
        "rules": game.rules,
        "status": match.status.value,
        "seq": match.seq,
        "hash": match.hash,
        "seats": [
            {**seat, "resigned": True} if number in match.resigned else seat
            for number, seat in enumerate(match.seats)
        ],
        "options": match.options,
        "listed": match.listed,
        "rated": match.rated,
        "seeded": match.seeded,
        "created_at": match.created_at,
        "parent": match.parent,
        "parent_seq": match.first_seq - 1 if match.parent else None,
        "turn": turn,
        "deadline": None,
        "state": game.view(match.state),
        "legal_moves": legal_moves,
        "result": match.result,
    }
    if labels:
        view["labels"] = [game.describe_move(match.state, move) for move in legal_moves]
    return view
