"""The expert: it plans its chest by what is left, and takes what its rivals need."""

from collections.abc import Iterator
from random import Random

from doubloon.games import Move
from doubloon.games.vigo.board import LINES
from doubloon.games.vigo.moves import course, destination, wave_line
from doubloon.games.vigo.state import State
from doubloon.games.vigo.tiles import MAX_HELD
from doubloon_workers.ai.search import best
from doubloon_workers.ai.vigo.building import FEW_TURNS, best_finish
from doubloon_workers.ai.vigo.hands import DOLPHIN, PIRATE, without
from doubloon_workers.ai.vigo.outlook import Outlook
from doubloon_workers.ai.vigo.style import STYLE, Style
from doubloon_workers.ai.vigo.voyages import Navigator

Offer = tuple[float, Move]
"""An event's best use, and how much better that is than keeping it."""


def expert(state: State, moves: list[Move], rng: Random, style: Style = STYLE) -> Move:
    seat = state.turn
    assert seat is not None
    outlook = Outlook(state, style)
    by_type: dict[str, list[Move]] = {}
    # Shuffled, so that equal choices do not lead a ship round in a circle.
    for move in rng.sample(moves, len(moves)):
        by_type.setdefault(move["type"], []).append(move)
    if state.phase == "build" and by_type.keys().isdisjoint(("pirate", "dolphin", "wave")):
        return _finish(outlook, seat)

    navigator = Navigator(outlook, seat)
    if state.phase == "place":
        stops = _shortlisted(navigator, by_type["place"])
        return stops[best(stops, navigator.landing)]
    if offers := list(_offers(navigator, by_type)):
        merit, move = best(offers, lambda offer: offer[0])
        if merit > 0:
            return move
    return _sail(navigator, by_type["sail"]) if state.phase == "sail" else _finish(outlook, seat)


def _shortlisted(navigator: Navigator, moves: list[Move]) -> dict[int, Move]:
    stops = {destination(navigator.outlook.state, navigator.seat, move): move for move in moves}
    return {stop: stops[stop] for stop in navigator.shortlist(dict.fromkeys(stops, ()))}


def _sail(navigator: Navigator, sails: list[Move]) -> Move:
    moves, passing = {}, {}
    for sail in sails:
        *passed, stop = course(navigator.outlook.state, navigator.seat, sail)
        moves[stop], passing[stop] = sail, passed
    return moves[best(navigator.shortlist(passing), lambda it: navigator.landing(it, passing[it]))]


def _finish(outlook: Outlook, seat: int) -> Move:
    state = outlook.state
    finish = best_finish(outlook, seat, state.players[seat].held, state.chest)
    if finish.dropped:
        return {"type": "discard", "tile": finish.dropped.id}
    if not finish.chest:
        return {"type": "end_turn"}
    missing = finish.chest[len(state.chest) :]
    return {"type": "add", "tile": missing[0].id} if missing else {"type": "build"}


def _offers(navigator: Navigator, by_type: dict[str, list[Move]]) -> Iterator[Offer]:
    for kind, offer in (("pirate", _raid), ("dolphin", _leap), ("wave", _wave)):
        if kind in by_type:
            yield offer(navigator, by_type[kind])


def _can_wait(outlook: Outlook, seat: int) -> bool:
    """Events fill places that a full chest needs, and only one can be played a turn."""
    hand = outlook.hands[seat]
    events = hand.count("dolphin") + hand.count("pirate")
    return len(hand) + events <= MAX_HELD and outlook.turns >= FEW_TURNS


def _raid(navigator: Navigator, raids: list[Move]) -> Offer:
    outlook, seat = navigator.outlook, navigator.seat
    menaces = outlook.menaces(seat)
    hand = without(outlook.hands[seat], ["pirate"])
    worths = [outlook.worth(it, other) for other, it in enumerate(outlook.hands)]
    worths[seat] = outlook.worth(hand, seat)

    def merit(raid: Move) -> float:
        victim = raid["seat"]
        loot = outlook.state.players[victim].holding(raid["tile"]).kind
        if loot == "pirate" and not _can_wait(outlook, seat):
            return 0
        harm = worths[victim] - outlook.worth(without(outlook.hands[victim], [loot]), victim)
        return outlook.worth([*hand, loot], seat) - worths[seat] + menaces[victim] * harm

    raid = best(raids, merit)
    return merit(raid) - _can_wait(outlook, seat) * outlook.event_worth(PIRATE, seat), raid


def _leap(navigator: Navigator, leaps: list[Move]) -> Offer:
    outlook, seat = navigator.outlook, navigator.seat
    ship = outlook.state.players[seat].ship
    assert ship is not None

    def merit(stop: int) -> float:
        if outlook.state.phase == "build":
            return navigator.landing(stop)
        return navigator.chart.squares[stop] + navigator.onward(stop, [stop])

    stops = _shortlisted(navigator, leaps)
    stop = best(stops, merit)
    kept = _can_wait(outlook, seat) * outlook.event_worth(DOLPHIN, seat)
    return merit(stop) - merit(ship) - kept, stops[stop]


def _wave(navigator: Navigator, waves: list[Move]) -> Offer:
    state = navigator.outlook.state
    player = state.players[navigator.seat]

    def merit(wave: Move) -> float:
        assert player.ship is not None
        line, number = wave_line(wave)
        return navigator.sighting(LINES[line][number], player.ship)

    wave = best(waves, merit)
    # After sailing, the rivals would have the first pick of what it shows.
    waits = state.phase == "build" and len(player.held) <= MAX_HELD
    return 0 if waits else merit(wave), wave
