"""The invariants that tests check in every position."""

from doubloon.games.star_of_africa.board import (
    CAPE_TOWN,
    HAZARDS,
    HOMES,
    NAMES,
    NEIGHBOURS,
    PLACES,
    PORTS,
)
from doubloon.games.star_of_africa.components import TOKEN_COUNTS
from doubloon.games.star_of_africa.rules import wins_at_home
from doubloon.games.star_of_africa.state import State, count_tokens


def invariants(state: State) -> dict[str, bool]:
    players = state.players
    held = ["diamond" for p in players if p.diamond] + ["visa" for p in players if p.visa]
    # Between `travel` and `go`, the mover has embarked or escaped but not yet left the spot.
    resting = [p for seat, p in enumerate(players) if seat != state.turn or state.phase != "go"]
    winning = [seat for seat, p in enumerate(players) if p.spot in HOMES and wins_at_home(state, p)]
    return {
        "every token is face down, held or in the bank": (
            count_tokens((*state.unturned, *held, *state.bank)) == TOKEN_COUNTS
        ),
        "each unturned token lies on a place of its own": (
            len(state.unturned) == len(state.face_down) == len(set(state.face_down))
        ),
        "the diamond is never in the bank": "diamond" not in state.bank,
        "nobody holds a visa before the diamond is found": (
            state.diamond_found or "visa" not in held
        ),
        "money is whole thousands and never negative": all(
            p.money >= 0 and p.money % 1000 == 0 for p in players
        ),
        "the prize is paid once anybody has been to Cape Town": state.prize_paid
        or (CAPE_TOWN in state.face_down and all(p.spot != CAPE_TOWN for p in players)),
        "every player is on a spot": state.phase == "setup"
        or all(p.spot in NAMES for p in players),
        "a player is on a voyage exactly when at sea": all(
            bool(p.voyage) == (p.spot in NEIGHBOURS["sea"] and p.spot not in PLACES)
            for p in resting
        ),
        "a player is trapped exactly when on a hazard": all(
            p.trapped == (p.spot in HAZARDS) for p in resting
        ),
        "a ticket is held only in a port": all(p.spot in PORTS for p in players if p.ticket),
        "there are steps to go exactly in the go phase": (
            (state.travel is not None) == (state.phase == "go")
        ),
        "whoever is home with what it takes has won": (
            winning == ([] if state.winner is None else [state.winner])
        ),
        "play stops at the round limit": state.round <= state.options.max_rounds,
    }
