"""The events that a move causes: travel, arrival, tokens, robbery and the next turn."""

from doubloon.games.protocol import Chance, Event, IllegalMoveError, Move
from doubloon.games.star_of_africa.board import (
    CAPE_TOWN,
    GOLD_COAST,
    HAZARDS,
    HOMES,
    PLACES,
    SLAVE_COAST,
    destinations,
)
from doubloon.games.star_of_africa.components import (
    AIR_FARE,
    CAPE_TOWN_PRIZE,
    DIE_SIDES,
    ESCAPE_ROLLS,
    GEM_VALUES,
    GOLD_COAST_FACTOR,
    LOOT_PER_PIP,
    SEA_FARE,
    SLOW_STEPS,
    TOKEN_PRICE,
    TOKEN_ROLLS,
)
from doubloon.games.star_of_africa.events import evolve
from doubloon.games.star_of_africa.legality import boat_fare, legal_moves, why_not
from doubloon.games.star_of_africa.state import Player, State
from doubloon.games.toolkit import PendingEvents


def decide(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    if reason := why_not(state, seat, move):
        raise IllegalMoveError(reason)
    pending = PendingEvents(state, evolve)
    spot = state.players[seat].spot
    match move["type"]:
        case "start":
            _start(pending, seat, move["place"], chance)
        case "travel":
            _travel(pending, seat, move["by"], chance)
        case "go":
            _go(pending, seat, move["to"])
        case "fly":
            _give_up_ticket(pending, seat)
            pending.emit("player_flew", seat=seat, origin=spot, to=move["to"], price=AIR_FARE)
            _arrive(pending, seat)
        case "buy_token":
            pending.emit("token_bought", seat=seat, place=spot, price=TOKEN_PRICE)
            _turn_token(pending, seat, chance)
            _end_turn(pending, seat)
        case "try_token":
            if _roll(pending, seat, "token", chance) in TOKEN_ROLLS:
                _turn_token(pending, seat, chance)
            else:
                pending.emit("try_failed", seat=seat, place=spot)
            _end_turn(pending, seat)
        case "work":
            pending.emit("ticket_earned", seat=seat, place=spot)
            _end_turn(pending, seat)
        case "rob":
            _rob(pending, seat, move["seat"], move["take"], chance)
            _win_or_play_on(pending, seat)
        case "end_turn":
            pending.emit("action_declined", seat=seat)
            _end_turn(pending, seat)
    return pending.events


def wins_at_home(state: State, player: Player) -> bool:
    """Whether the player would win by reaching a home."""
    if state.options.robbing:
        return player.diamond and player.visa
    return player.diamond or player.visa


def _roll(pending: PendingEvents[State], seat: int, purpose: str, chance: Chance) -> int:
    die = chance.draw(DIE_SIDES) + 1
    pending.emit("die_rolled", seat=seat, die=die, purpose=purpose)
    return die


def _start(pending: PendingEvents[State], seat: int, home: str, chance: Chance) -> None:
    seats = len(pending.state.players)
    pending.emit("home_chosen", seat=seat, place=home)
    if seat + 1 < seats:
        pending.emit("turn_started", seat=seat + 1)
    else:
        first = chance.draw(seats)
        pending.emit("first_player_drawn", seat=first)
        _begin_turn(pending, first)


def _travel(pending: PendingEvents[State], seat: int, by: str, chance: Chance) -> None:
    if by == "land":
        _give_up_ticket(pending, seat)
    elif not pending.state.players[seat].voyage:
        _embark(pending, seat)

    player = pending.state.players[seat]
    if player.trapped:
        steps = _roll(pending, seat, "escape", chance)
        if steps not in ESCAPE_ROLLS:
            pending.emit("escape_failed", seat=seat, hazard=HAZARDS[player.spot])
            _end_turn(pending, seat)
            return
        pending.emit("player_escaped", seat=seat, hazard=HAZARDS[player.spot])
    elif player.voyage == "slow":
        steps = SLOW_STEPS
    else:
        steps = _roll(pending, seat, "travel", chance)
    pending.emit("travel_started", seat=seat, by=by, steps=steps)


def _embark(pending: PendingEvents[State], seat: int) -> None:
    player = pending.state.players[seat]
    fare = boat_fare(player)
    pending.emit(
        "voyage_started",
        seat=seat,
        place=player.spot,
        fare=fare,
        price=SEA_FARE if fare == "money" else 0,
        pace="slow" if fare == "free" else "rolled",
    )


def _give_up_ticket(pending: PendingEvents[State], seat: int) -> None:
    player = pending.state.players[seat]
    if player.ticket:
        pending.emit("ticket_lapsed", seat=seat, place=player.spot)


def _go(pending: PendingEvents[State], seat: int, to: str) -> None:
    player, travel = pending.state.players[seat], pending.state.travel
    assert travel is not None
    path = list(destinations(player.spot, travel.by, travel.steps)[to])
    pending.emit("player_moved", seat=seat, by=travel.by, origin=player.spot, to=to, path=path)
    if player.voyage and to in PLACES:
        pending.emit("voyage_ended", seat=seat, place=to)
    _arrive(pending, seat)


def _arrive(pending: PendingEvents[State], seat: int) -> None:
    state = pending.state
    player = state.players[seat]
    if player.spot == CAPE_TOWN:
        if not state.prize_paid:
            pending.emit("prize_paid", seat=seat, place=CAPE_TOWN, amount=CAPE_TOWN_PRIZE)
        visas_ran_out = state.diamond_found and "visa" not in state.unturned
        if state.options.robbing and visas_ran_out and not player.visa:
            pending.emit("visa_issued", seat=seat, place=CAPE_TOWN)
    elif hazard := HAZARDS.get(player.spot):
        pending.emit("player_trapped", seat=seat, spot=player.spot, hazard=hazard)
    _win_or_play_on(pending, seat)


def _win_or_play_on(pending: PendingEvents[State], seat: int) -> None:
    state = pending.state
    player = state.players[seat]
    if player.spot in HOMES and wins_at_home(state, player):
        pending.emit(
            "race_won", seat=seat, place=player.spot, diamond=player.diamond, visa=player.visa
        )
    elif legal_moves(state) == [{"type": "end_turn"}]:
        _end_turn(pending, seat)


def _rob(pending: PendingEvents[State], seat: int, victim: int, take: str, chance: Chance) -> None:
    pending.emit("robbery_tried", seat=seat, victim=victim, take=take)
    attack = _roll(pending, seat, "robbery", chance)
    defence = _roll(pending, victim, "defence", chance)
    if attack <= defence:
        pending.emit("robbery_failed", seat=seat, victim=victim)
    elif take == "diamond":
        pending.emit("diamond_stolen", seat=seat, victim=victim)
    else:
        amount = min(attack * LOOT_PER_PIP, pending.state.players[victim].money)
        pending.emit("money_stolen", seat=seat, victim=victim, amount=amount)


def _turn_token(pending: PendingEvents[State], seat: int, chance: Chance) -> None:
    state = pending.state
    player = state.players[seat]
    token = state.unturned[chance.draw(len(state.unturned))]
    kept = token == "diamond" or (token == "visa" and _keeps_visa(state, player))
    pending.emit("token_turned", seat=seat, place=player.spot, token=token, kept=kept)
    if token in GEM_VALUES:
        doubled = player.spot == GOLD_COAST
        amount = GEM_VALUES[token] * (GOLD_COAST_FACTOR if doubled else 1)
        pending.emit("gem_sold", seat=seat, token=token, amount=amount, doubled=doubled)
    elif token == "robber" and player.money:
        pending.emit("money_lost", seat=seat, amount=player.money)
    elif token == "blank" and player.spot == SLAVE_COAST:
        pending.emit("player_detained", seat=seat, place=player.spot)


def _keeps_visa(state: State, player: Player) -> bool:
    return state.diamond_found and not player.visa and (state.options.robbing or not player.diamond)


def _end_turn(pending: PendingEvents[State], seat: int) -> None:
    _begin_turn(pending, (seat + 1) % len(pending.state.players))


def _begin_turn(pending: PendingEvents[State], seat: int) -> None:
    state = pending.state
    if seat == state.first_player:
        if state.round == state.options.max_rounds:
            pending.emit("round_limit_reached", rounds=state.round)
            return
        pending.emit("round_started", round=state.round + 1)
    pending.emit("turn_started", seat=seat)
    if state.players[seat].misses_turn:
        pending.emit("turn_missed", seat=seat)
        _end_turn(pending, seat)
