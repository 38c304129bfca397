"""Tunes the policy of Deep Sea's playouts: python -m tools.tuning.deep_sea_policy.

This is SPSA, as in style.py, but on single dives in the expert's own model, which are thousands of
times cheaper than its matches. The rivals play variations of the current parameters.
"""

from random import Random

import click

from doubloon.cli.progress import progress
from doubloon.games import current_games
from doubloon.games.deep_sea.state import DIVES
from doubloon_workers.ai.deep_sea import Style
from doubloon_workers.ai.deep_sea.expert import playout_reward
from doubloon_workers.ai.deep_sea.model import Snapshot, play_out, random_rolls, snapshot_of
from doubloon_workers.ai.deep_sea.policy import TABLE, PolicyParams, ThresholdPolicy
from doubloon_workers.ai.deep_sea.rivals import population
from doubloon_workers.arena.entrants import load_entrant
from doubloon_workers.arena.play import play
from tools.tuning.style import scaled
from tools.tuning.support import FIRST_SEED, write_table

OPENING_MATCHES = 100
ROUNDS = 50
PERTURBATION = 0.2
# The first round's step size: the change in a parameter's log for each unit of reward gained.
STEP = 8


def openings(seed: int) -> list[tuple[Snapshot, int]]:
    """Returns the start of each dive of a match of casual players, with the dives left after it."""
    game, rng = current_games()["deep-sea"], Random(seed)
    seats = rng.choice([game.min_seats, rng.randint(game.min_seats, game.max_seats)])
    seated = [load_entrant(game.id, "casual")] * seats
    found: dict[int, Snapshot] = {}
    for step in play(game, seated, game.schemas.options.load({}), seed):
        if step.match.state.dive not in found:
            found[step.match.state.dive] = snapshot_of(step.match.state)
    return [(start, DIVES - dive) for dive, start in found.items()]


def duel(params: PolicyParams, start: Snapshot, dives_left: int, rng: Random) -> list[float]:
    """Estimates the reward's gradient from two playouts with the same rivals and dice."""
    style, signs = Style(), [rng.choice((-1, 1)) for _ in params]
    policies = rng.choices(population(params, style.variety), k=len(start.divers))
    seat, rolls, gain = rng.choice(start.order), random_rolls(start, rng), 0.0
    for side in (1, -1):
        policies[seat] = ThresholdPolicy(
            scaled(params, [PERTURBATION * side * sign for sign in signs])
        )
        points, unseen = play_out(start, policies, rolls)
        gain += side * playout_reward(points, seat, unseen, dives_left, style.dive_stdev)
    return [gain * sign for sign in signs]


@click.command()
@click.option("--duels", type=click.IntRange(ROUNDS), default=200_000)
def main(duels: int) -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + OPENING_MATCHES)
    starts = [opening for seed in seeds for opening in openings(seed)]
    params, rng, each = PolicyParams(), Random(FIRST_SEED), duels // ROUNDS
    for number in progress("Tuning", range(ROUNDS), ROUNDS):
        gains = zip(*(duel(params, *rng.choice(starts), rng) for _ in range(each)), strict=True)
        step = STEP * (1 - number / ROUNDS) / each
        params = scaled(
            params, [max(-PERTURBATION, min(PERTURBATION, step * sum(it))) for it in gains]
        )
    write_table(
        TABLE, f"python -m tools.tuning.deep_sea_policy --duels {duels}", params._fields, params
    )


if __name__ == "__main__":
    main()
