"""Builds positions and plays moves in them. Numbers here come from the manual, not the rules."""

from functools import reduce

from doubloon.games.star_of_africa import StarOfAfrica
from tests.games import support

GAME = StarOfAfrica()

TOKENS = {"diamond": 1, "ruby": 2, "emerald": 3, "topaz": 4, "robber": 3, "visa": 5, "blank": 12}
ISLANDS = ["canary_islands", "st_helena", "tamatave", "cape_st_marie"]
BEDOUINS = "land:sahara:darfur:2"
NORTH_PIRATES = "sea:st_helena:bissagos_fork:1"
SOUTH_PIRATES = "sea:st_helena:atlantic_fork:1"

LAND = {"type": "travel", "by": "land"}
SEA = {"type": "travel", "by": "sea"}
BUY = {"type": "buy_token"}
TRY = {"type": "try_token"}
WORK = {"type": "work"}
END = {"type": "end_turn"}


def start(place):
    return {"type": "start", "place": place}


def go(to):
    return {"type": "go", "to": to}


def fly(to):
    return {"type": "fly", "to": to}


def rob(seat, take):
    return {"type": "rob", "seat": seat, "take": take}


def at(spot, **fields):
    """A player for `position`. One at sea is on a rolled voyage, and one on a hazard trapped."""
    voyage = "rolled" if spot.startswith("sea:") else None
    trapped = spot in (BEDOUINS, NORTH_PIRATES, SOUTH_PIRATES)
    return {"spot": spot, "voyage": voyage, "trapped": trapped, **fields}


def position(*players, options=None, bank=None, emptied=(), face_down=None, **fields):
    """Builds a state with seat 0 to move in round 1. A single player gets a rival in Cairo.

    Tokens that are held or in `bank` are not face down. The places without a token are those in
    `emptied`, plus inland places as needed. If there are too few places left for the tokens,
    blanks go to the bank first.
    """
    options = GAME.schemas.options.load(options or {})
    players = [*players, at("cairo")][: max(2, len(players))]
    view = GAME.view(GAME.setup(len(players), options))
    view["players"] = [{**view["players"][0], **player} for player in players]

    held = {token: sum(p[token] for p in view["players"]) for token in ("diamond", "visa")}
    bank = dict.fromkeys(TOKENS, 0) | (bank or {})
    unturned = {token: TOKENS[token] - bank[token] - held.get(token, 0) for token in TOKENS}
    if face_down is None:
        face_down = [place for place in view["face_down"] if place not in emptied]
        spare = ["ain_galaka", "kandjama", "ocomba", "bahr_el_ghazal", "timbuktu", "addis_ababa"]
        while len(face_down) > sum(unturned.values()):
            face_down.remove(spare.pop(0))
    for token in ("blank", "robber", "topaz", "emerald", "ruby"):
        turned = min(unturned[token], sum(unturned.values()) - len(face_down))
        unturned[token] -= turned
        bank[token] += turned

    visited = "cape_town" not in face_down or any(p["spot"] == "cape_town" for p in players)
    view |= {"round": 1, "first_player": 0, "phase": "action", "prize_paid": visited}
    view |= {"face_down": face_down, "unturned": unturned, "bank": bank, **fields}
    return _checked(GAME.from_view(view, options))


def _checked(state):
    assert GAME.schemas.state.validate(GAME.view(state)) == {}
    assert support.broken_invariants(GAME, state) == []
    return state


def _draws(state, outcomes):
    """Turns dice (1 to 6) and the names of tokens into draws."""
    left = [token for token in TOKENS for _ in range(GAME.view(state)["unturned"][token])]
    return [left.index(item) if isinstance(item, str) else item - 1 for item in outcomes]


def events(state, move, *outcomes):
    """The events of a legal move that draws exactly these dice and tokens."""
    assert move in GAME.legal_moves(state)
    chance = support.FixedChance(*_draws(state, outcomes))
    emitted = GAME.decide(state, GAME.turn(state), move, chance)
    assert not chance.values, f"draws left over: {chance.values}"
    for event in emitted:
        assert GAME.schemas.event.deserialize(event) == event
    narration(emitted)
    return emitted


def play(state, move, *outcomes):
    return _checked(reduce(GAME.evolve, events(state, move, *outcomes), state))


def after_travel(state, way, die, to):
    """The state after declaring `way`, rolling `die` and going `to`."""
    return play(play(state, way, die), go(to))


def next_turn(state):
    """Seat 0's next turn, as if the others had done nothing."""
    return GAME.evolve(state, {"type": "turn_started", "seat": 0})


def refusal(state, move):
    return support.refusal_reason(GAME, state, move)


def reachable(state):
    return {move["to"] for move in GAME.legal_moves(state)}


def player(state, seat=0):
    return GAME.view(state)["players"][seat]


def narration(emitted):
    names = ["Ann", "Bo", "Cy", "Di", "Ed"]
    return " ".join(filter(None, (GAME.describe_event(event, names) for event in emitted)))
