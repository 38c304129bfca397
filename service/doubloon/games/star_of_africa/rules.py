"""What a legal move brings about: travel, arrival, tokens, robbery and the next turn."""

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
from doubloon.games.star_of_africa.legality import legal_moves, why_not
from doubloon.games.star_of_africa.state import Player, State
from doubloon.games.toolkit import Story


def decide(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    if reason := why_not(state, seat, move):
        raise IllegalMoveError(reason)
    story = Story(state, evolve)
    match move["type"]:
        case "travel":
            _travel(story, seat, move["by"], chance)
        case "go":
            _go(story, seat, move["to"])
        case "fly":
            _fly(story, seat, move["to"])
        case "buy_token":
            story.tell("token_bought", seat=seat, place=state.players[seat].spot, price=TOKEN_PRICE)
            _turn_token(story, seat, chance)
            _end_turn(story, seat)
        case "try_token":
            _try_token(story, seat, chance)
            _end_turn(story, seat)
        case "work":
            story.tell("ticket_earned", seat=seat, place=state.players[seat].spot)
            _end_turn(story, seat)
        case "rob":
            _rob(story, seat, move["seat"], move["take"], chance)
            _win_or_play_on(story, seat)
        case "end_turn":
            story.tell("action_declined", seat=seat)
            _end_turn(story, seat)
        case "start":
            _start(story, seat, move["place"], chance)
    return story.events


def wins_at_home(state: State, player: Player) -> bool:
    """Whether the player holds all that it takes to win."""
    if state.options.robbing:
        return player.diamond and player.visa
    return player.diamond or player.visa


def _roll(story: Story[State], seat: int, purpose: str, chance: Chance) -> int:
    die = chance.draw(DIE_SIDES) + 1
    story.tell("die_rolled", seat=seat, die=die, purpose=purpose)
    return die


def _start(story: Story[State], seat: int, home: str, chance: Chance) -> None:
    story.tell("home_chosen", seat=seat, place=home)
    seats = len(story.state.players)
    if seat + 1 < seats:
        story.tell("turn_started", seat=seat + 1)
        return
    first = chance.draw(seats)
    story.tell("first_player_drawn", seat=first)
    _begin_turn(story, first)


def _travel(story: Story[State], seat: int, by: str, chance: Chance) -> None:
    player = story.state.players[seat]
    if by == "land":
        _give_up_ticket(story, seat)
    elif not player.voyage:
        _embark(story, seat)

    if player.trapped:
        steps = _roll(story, seat, "escape", chance)
        if steps not in ESCAPE_ROLLS:
            story.tell("escape_failed", seat=seat, hazard=HAZARDS[player.spot])
            _end_turn(story, seat)
            return
        story.tell("player_escaped", seat=seat, hazard=HAZARDS[player.spot])
    elif story.state.players[seat].voyage == "slow":
        steps = SLOW_STEPS
    else:
        steps = _roll(story, seat, "travel", chance)
    story.tell("travel_started", seat=seat, by=by, steps=steps)


def _embark(story: Story[State], seat: int) -> None:
    player = story.state.players[seat]
    if player.ticket:
        fare, price, pace = "ticket", 0, "rolled"
    elif player.money:
        fare, price, pace = "money", SEA_FARE, "rolled"
    else:
        fare, price, pace = "free", 0, "slow"
    story.tell("voyage_started", seat=seat, place=player.spot, fare=fare, price=price, pace=pace)


def _give_up_ticket(story: Story[State], seat: int) -> None:
    player = story.state.players[seat]
    if player.ticket:
        story.tell("ticket_lapsed", seat=seat, place=player.spot)


def _go(story: Story[State], seat: int, to: str) -> None:
    player, travel = story.state.players[seat], story.state.travel
    assert travel is not None
    path = list(destinations(player.spot, *travel)[to])
    story.tell("player_moved", seat=seat, by=travel.by, origin=player.spot, to=to, path=path)
    if player.voyage and to in PLACES:
        story.tell("voyage_ended", seat=seat, place=to)
    _arrive(story, seat, to)


def _fly(story: Story[State], seat: int, to: str) -> None:
    _give_up_ticket(story, seat)
    origin = story.state.players[seat].spot
    story.tell("player_flew", seat=seat, origin=origin, to=to, price=AIR_FARE)
    _arrive(story, seat, to)


def _arrive(story: Story[State], seat: int, spot: str) -> None:
    state = story.state
    if spot == CAPE_TOWN:
        if not state.prize_paid:
            story.tell("prize_paid", seat=seat, place=spot, amount=CAPE_TOWN_PRIZE)
        visas_ran_out = state.diamond_found and "visa" not in state.unturned
        if state.options.robbing and visas_ran_out and not state.players[seat].visa:
            story.tell("visa_issued", seat=seat, place=spot)
    elif spot in HAZARDS:
        story.tell("player_trapped", seat=seat, spot=spot, hazard=HAZARDS[spot])
    _win_or_play_on(story, seat)


def _win_or_play_on(story: Story[State], seat: int) -> None:
    player = story.state.players[seat]
    if player.spot in HOMES and wins_at_home(story.state, player):
        story.tell(
            "race_won", seat=seat, place=player.spot, diamond=player.diamond, visa=player.visa
        )
    elif legal_moves(story.state) == [{"type": "end_turn"}]:
        _end_turn(story, seat)


def _rob(story: Story[State], seat: int, victim: int, take: str, chance: Chance) -> None:
    story.tell("robbery_tried", seat=seat, victim=victim, take=take)
    attack = _roll(story, seat, "robbery", chance)
    defence = _roll(story, victim, "defence", chance)
    if attack <= defence:
        story.tell("robbery_failed", seat=seat, victim=victim)
    elif take == "diamond":
        story.tell("diamond_stolen", seat=seat, victim=victim)
    else:
        amount = min(attack * LOOT_PER_PIP, story.state.players[victim].money)
        story.tell("money_stolen", seat=seat, victim=victim, amount=amount)


def _try_token(story: Story[State], seat: int, chance: Chance) -> None:
    if _roll(story, seat, "token", chance) in TOKEN_ROLLS:
        _turn_token(story, seat, chance)
    else:
        story.tell("try_failed", seat=seat, place=story.state.players[seat].spot)


def _turn_token(story: Story[State], seat: int, chance: Chance) -> None:
    state = story.state
    player = state.players[seat]
    token = state.unturned[chance.draw(len(state.unturned))]
    kept = token == "diamond" or (token == "visa" and _keeps_visa(state, player))
    story.tell("token_turned", seat=seat, place=player.spot, token=token, kept=kept)
    if token in GEM_VALUES:
        doubled = player.spot == GOLD_COAST
        amount = GEM_VALUES[token] * (GOLD_COAST_FACTOR if doubled else 1)
        story.tell("gem_sold", seat=seat, token=token, amount=amount, doubled=doubled)
    elif token == "robber" and player.money:
        story.tell("money_lost", seat=seat, amount=player.money)
    elif token == "blank" and player.spot == SLAVE_COAST:
        story.tell("player_detained", seat=seat, place=player.spot)


def _keeps_visa(state: State, player: Player) -> bool:
    return state.diamond_found and not player.visa and (state.options.robbing or not player.diamond)


def _end_turn(story: Story[State], seat: int) -> None:
    _begin_turn(story, (seat + 1) % len(story.state.players))


def _begin_turn(story: Story[State], seat: int) -> None:
    state = story.state
    if seat == state.first_player:
        if state.round == state.options.max_rounds:
            story.tell("round_limit_reached", rounds=state.round)
            return
        story.tell("round_started", round=state.round + 1)
    story.tell("turn_started", seat=seat)
    if state.players[seat].misses_turn:
        story.tell("turn_missed", seat=seat)
        _end_turn(story, seat)
