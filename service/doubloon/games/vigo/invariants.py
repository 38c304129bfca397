"""The invariants that tests check in every position."""

from doubloon.games.vigo.board import SQUARES
from doubloon.games.vigo.chests import largest_chest, pieces_among
from doubloon.games.vigo.state import State, sailboats_taken, seen_kinds, unseen_kinds
from doubloon.games.vigo.tiles import KINDS, MAX_HELD, SAILBOAT_POINTS, SAILBOATS


def invariants(state: State) -> dict[str, bool]:
    players = state.players
    lying = {square: tile for square, tile in enumerate(state.board) if tile}
    held = [tile for player in players for tile in player.held]
    ids = [*lying, *(tile.id for tile in (*held, *state.out))]
    ships = [player.ship for player in players if player.ship is not None]
    set_aside = sum(tile.kind == "sailboat" for tile in state.out)
    at_hand = [] if state.turn is None else pieces_among(players[state.turn].held)
    return {
        "each of the 108 tiles is on the board, held or out": sorted(ids) == list(SQUARES),
        "no kind exceeds its count": all(
            seen <= KINDS[kind].copies for kind, seen in seen_kinds(state).items()
        ),
        "the draw is over the tiles not yet seen": state.unseen == unseen_kinds(state),
        "a face-up tile has been seen": all(tile.kind for tile in lying.values() if tile.face_up),
        "no two ships share a square": len(ships) == len(set(ships)),
        "no tile lies under a ship": lying.keys().isdisjoint(ships),
        "nobody ends a turn with more than 9": all(
            len(player.held) <= MAX_HELD
            for seat, player in enumerate(players)
            if seat != state.turn
        ),
        "nobody holds a sailboat": all(tile.kind != "sailboat" for tile in held),
        "sailboats set aside are those scored": set_aside == sailboats_taken(state),
        "the sixth sailboat stops play": sailboats_taken(state) < SAILBOATS or state.turn is None,
        "a begun chest can be completed": (
            set(state.chest) <= set(at_hand) and len(state.chest) <= largest_chest(len(at_hand))
        ),
        "a score is the sum of what was scored": all(
            p.score == SAILBOAT_POINTS * p.sailboats + sum(p.chests) + p.bonus + p.final_count
            for p in players
        ),
    }
