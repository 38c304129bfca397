"""Seeded playouts, checked on the public view and without the game's own invariants."""

from collections import Counter
from random import Random

import pytest

from tests.games.deep_sea.positions import GAME, PASS
from tests.games.support import SeededChance

MATCHES = 25
VALUES = {1: range(4), 2: range(4, 8), 3: range(8, 12), 4: range(12, 16)}


def greedy(state, moves):
    shallow = state.dive == 2 and state.divers[state.turn].position < len(state.path) - 3
    return PASS if shallow and PASS in moves else moves[0]


def transitions(seats, seed):
    """In every other match divers grab all they can, and go deep enough to find the stacks."""
    rng, chance = Random(seed), SeededChance(seed)
    state = GAME.setup(seats, {"must_carry_to_turn": seed % 3 == 0})
    for _ in range(5000):
        if GAME.ranks(state):
            return
        if moves := GAME.legal_moves(state):
            move = greedy(state, moves) if seed % 2 else rng.choice(moves)
            events = GAME.decide(state, state.turn, move, chance)
        else:
            events = GAME.score(state, chance)
        before = GAME.view(state)
        for event in events:
            state = GAME.evolve(state, event)
        yield before, GAME.view(state)
    pytest.fail(f"the match with seed {seed} does not end")


@pytest.mark.parametrize("seats", range(2, 7))
def test_chips_divers_and_air_are_always_accounted_for(seats):
    stacks_carried = 0
    for seed in range(MATCHES):
        for before, view in transitions(seats, seed):
            divers = view["divers"]
            carried = [item for diver in divers for item in diver["carrying"]]
            banked = [(c["level"], c["value"]) for diver in divers for c in diver["banked"]]
            levels = [level for item in view["path"] + carried for level in item]
            levels += [level for level, _ in banked]
            spaces = [diver["position"] for diver in divers if diver["position"]]
            stacks_carried += any(len(item) > 1 for item in carried)

            assert Counter(levels) == dict.fromkeys(VALUES, 8), seed
            assert all(value in VALUES[level] for level, value in banked), seed
            assert max(Counter(banked).values(), default=0) <= 2, seed
            assert max(map(len, view["path"] + carried), default=0) <= 3, seed
            assert len(spaces) == len(set(spaces)), seed
            assert max(spaces, default=0) <= len(view["path"]), seed
            if before["turn"] is None:
                assert (view["air"], spaces, carried) == (25, [], []), seed
                assert all(view["path"]), seed
                assert all(d["score"] == sum(c["value"] for c in d["banked"]) for d in divers), seed
            else:
                new_turn = view["turn"] is not None and view["phase"] == "roll"
                breath = len(divers[view["turn"]]["carrying"]) if new_turn else 0
                assert view["air"] == before["air"] - breath, seed
    assert stacks_carried
