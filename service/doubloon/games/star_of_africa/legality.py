"""Which moves are legal, and why the others are not."""

from typing import Literal

from doubloon.games.protocol import Move
from doubloon.games.star_of_africa.board import (
    HOMES,
    ISLANDS,
    NAMES,
    NEIGHBOURS,
    PLACES,
    PORTS,
    destinations,
)
from doubloon.games.star_of_africa.components import AIR_FARE, SEA_FARE, TOKEN_PRICE
from doubloon.games.star_of_africa.state import Player, State
from doubloon.games.toolkit import join_words, pluralize

_MOVES_OF_PHASE = {
    "setup": ("start",),
    "action": ("travel", "fly", "buy_token", "try_token", "work"),
    "go": ("go",),
    "arrival": ("rob", "buy_token", "try_token", "end_turn"),
}


def legal_moves(state: State) -> list[Move]:
    seat = state.turn
    if seat is None:
        return []
    if state.travel is not None:
        spot = state.players[seat].spot
        return [{"type": "go", "to": to} for to in destinations(spot, *state.travel)]
    return [move for move in _candidates(state, seat) if not why_not(state, seat, move)]


def why_not(state: State, seat: int, move: Move) -> str | None:
    """The reason why the seat to move may not make `move`, or None if it may."""
    kind, player = move["type"], state.players[seat]
    if kind == "rob" and not state.options.robbing:
        return "this match is played without robbing"
    if kind not in _MOVES_OF_PHASE[state.phase]:
        return _why_not_now(state, kind)
    match kind:
        case "travel":
            return _why_not_travel(state, player, move["by"])
        case "go":
            return _why_not_go(state, player, move["to"])
        case "fly":
            return _why_not_fly(player, move["to"])
        case "buy_token" | "try_token" if player.spot not in state.face_down:
            return f"no token lies at {NAMES[player.spot]}"
        case "buy_token":
            return _why_not_pay(player, "a token", TOKEN_PRICE)
        case "work":
            return _why_not_work(state, player)
        case "rob":
            return _why_not_rob(state, seat, move["seat"], move["take"])
        case "start" if move["place"] not in HOMES:
            return f"you can start only in {' or '.join(map(repr, HOMES))}"
    return None


def may_work_in(state: State, spot: str) -> bool:
    """Whether a broke player with no ticket could work for one on `spot`."""
    if not state.options.work_passage or spot not in PORTS:
        return False
    return spot in ISLANDS or (
        not state.options.free_sailing and all(place in ISLANDS for place in state.face_down)
    )


def boat_fare(player: Player) -> Literal["ticket", "money", "free"]:
    """How the player would pay for a voyage."""
    if player.ticket:
        return "ticket"
    return "money" if player.money else "free"


def _candidates(state: State, seat: int) -> list[Move]:
    """The moves that `why_not` filters, in the order in which the API lists them."""
    if state.phase == "setup":
        return [{"type": "start", "place": home} for home in HOMES]
    spot = state.players[seat].spot
    tokens = [{"type": "buy_token"}, {"type": "try_token"}] if spot in PLACES else []
    if state.phase == "arrival":
        victims = range(len(state.players)) if state.options.robbing else ()
        robberies = [
            {"type": "rob", "seat": victim, "take": take}
            for victim in victims
            for take in ("diamond", "money")
        ]
        return [*robberies, *tokens, {"type": "end_turn"}]
    travels = [{"type": "travel", "by": by} for by in ("land", "sea") if spot in NEIGHBOURS[by]]
    flights = [{"type": "fly", "to": to} for to in NEIGHBOURS["air"].get(spot, ())]
    work = [{"type": "work"}] if spot in PORTS else []
    return [*travels, *flights, *tokens, *work]


def _why_not_now(state: State, kind: str) -> str:
    if state.phase == "setup":
        return "you must first choose a home to start in"
    if kind == "start":
        return "you have chosen your home already"
    if state.travel is not None:
        steps = pluralize(state.travel.steps, "step")
        return f"you have {steps} to go by {state.travel.by}: now choose where to go"
    if state.phase == "arrival":
        return "you have moved already, and cannot travel, fly or work until your next turn"
    if kind == "go":
        return "you must say how you travel before you choose where to go"
    if kind == "rob":
        return "you can rob only on arriving"
    return "there is no passing: you can end your turn only after arriving"


def _why_not_pay(player: Player, what: str, price: int) -> str | None:
    return f"{what} costs {price} and you have {player.money}" if player.money < price else None


def _why_not_travel(state: State, player: Player, by: str) -> str | None:
    if player.spot not in NEIGHBOURS[by]:
        if player.spot in PLACES:
            return f"no {by} route leaves {NAMES[player.spot]}"
        return f"between places you must travel on by {'sea' if player.voyage else 'land'}"
    if by == "land" or player.voyage or player.ticket or state.options.free_sailing:
        return None
    reason = _why_not_pay(player, "a voyage", SEA_FARE)
    if reason and may_work_in(state, player.spot):
        return f"{reason}: work for a ticket first"
    return reason


def _why_not_go(state: State, player: Player, to: str) -> str | None:
    assert state.travel is not None
    by, steps = state.travel
    if to in destinations(player.spot, by, steps):
        return None
    if to not in NAMES:
        return f"the board has no spot called {to!r}"
    if to == player.spot:
        return "you cannot stay put once you have set off"
    if to not in NEIGHBOURS[by]:
        return f"you travel by {by}, and no {by} route leads to {NAMES[to]}"
    move = f"{pluralize(steps, 'step')} by {by}"
    if _is_within(player.spot, by, steps - 1, to):
        return f"you have {move}, and may stop early only on a place"
    if by == "sea":
        for port, path in destinations(player.spot, by, steps).items():
            if _is_within(port, by, steps - len(path), to):
                return f"a boat stops at the first place it reaches, which is {NAMES[port]}"
    return f"you cannot reach {NAMES[to]} with {move}"


def _is_within(origin: str, by: str, max_steps: int, to: str) -> bool:
    return any(to in destinations(origin, by, steps) for steps in range(1, max_steps + 1))


def _why_not_fly(player: Player, to: str) -> str | None:
    flights = NEIGHBOURS["air"].get(player.spot, ())
    if to in flights:
        return _why_not_pay(player, "a flight", AIR_FARE)
    if not flights:
        return f"no flight leaves {NAMES[player.spot]}"
    if to not in NAMES:
        return f"the board has no place called {to!r}"
    served = join_words(NAMES[place] for place in flights)
    return f"flights from {NAMES[player.spot]} go only to {served}"


def _why_not_work(state: State, player: Player) -> str | None:
    if not state.options.work_passage:
        return "this match is played without working for a passage"
    if player.money:
        return f"only a broke player may work, and you have {player.money}"
    if player.ticket:
        return "you have a ticket already"
    if may_work_in(state, player.spot):
        return None
    if state.options.free_sailing:
        return "you can work only in an island port"
    return "you can work only in an island port, or in any port once the mainland has no token"


def _why_not_rob(state: State, seat: int, victim: int, take: str) -> str | None:
    if state.robbery_tried:
        return "you have tried one robbery this turn already"
    if victim >= len(state.players):
        return f"there is no seat {victim}: the seats are 0 to {len(state.players) - 1}"
    if victim == seat:
        return "you cannot rob yourself"
    other = state.players[victim]
    if other.spot != state.players[seat].spot:
        return f"seat {victim} is not on your spot, but at {NAMES[other.spot]}"
    if take == "diamond":
        return None if other.diamond else f"seat {victim} does not hold the diamond"
    return None if other.money else f"seat {victim} has no money"
