"""Encodes moves and states for machine learning: a fixed action table and a feature vector."""

from typing import get_args

from doubloon.games.encoding import fractions_present, many_hot, one_hot, squash
from doubloon.games.protocol import Move
from doubloon.games.star_of_africa.board import HOMES, NAMES, NEIGHBOURS, TOKEN_PLACES, steps_home
from doubloon.games.star_of_africa.components import DIE_SIDES, STARTING_MONEY, TOKEN_COUNTS
from doubloon.games.star_of_africa.state import NOWHERE, Phase, Player, State
from doubloon.games.toolkit import seats_from

_SPOTS = list(NAMES)
_WAYS = ("land", "sea")
_TYPICAL_ROUNDS = 50
_TYPICAL_STEPS = 20


def actions(seats: int, seat: int) -> list[Move]:
    return [
        *({"type": "go", "to": spot} for spot in _SPOTS),
        *({"type": "fly", "to": spot} for spot in _SPOTS if spot in NEIGHBOURS["air"]),
        *({"type": "start", "place": home} for home in HOMES),
        *({"type": "travel", "by": by} for by in _WAYS),
        *({"type": kind} for kind in ("buy_token", "try_token", "work", "end_turn")),
        *(
            {"type": "rob", "seat": victim, "take": take}
            for victim in seats_from(seat, seats)[1:]
            for take in ("diamond", "money")
        ),
    ]


def features(state: State, seat: int) -> list[float]:
    order = seats_from(seat, len(state.players))
    options, travel = state.options, state.travel
    numbers = [
        options.work_passage,
        options.free_sailing,
        options.robbing,
        squash(state.round, _TYPICAL_ROUNDS),
        squash(options.max_rounds - state.round, _TYPICAL_ROUNDS),
        state.robbery_tried,
        state.prize_paid,
        *one_hot(state.phase, get_args(Phase)),
        *one_hot(state.first_player, order),
        *one_hot(state.winner, order),
        *one_hot(travel and travel.by, _WAYS),
        *one_hot(travel and travel.steps, range(1, DIE_SIDES + 1)),
        *many_hot(state.face_down, TOKEN_PLACES),
        *fractions_present(state.unturned, TOKEN_COUNTS),
        *fractions_present(state.bank, TOKEN_COUNTS),
    ]
    for other in order:
        numbers += _player(state.players[other])
    return numbers


def _player(player: Player) -> list[float]:
    return [
        squash(player.money, STARTING_MONEY),
        squash(steps_home().get(player.spot, 0), _TYPICAL_STEPS),
        player.diamond,
        player.visa,
        player.ticket,
        player.trapped,
        player.misses_turn,
        *one_hot(player.voyage, ("rolled", "slow")),
        *one_hot(None if player.spot == NOWHERE else player.spot, _SPOTS),
    ]
