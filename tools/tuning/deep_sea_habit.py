"""Tunes the habit of the divers in Deep Sea's play-outs: python -m tools.tuning.deep_sea_habit.

This is SPSA, as in style.py, but on single dives of the expert's own model, which are thousands
of times cheaper than its matches. The rivals are the crowd around the habit so far.
"""

from random import Random

import click

from doubloon.cli.progress import progress
from doubloon.games import current_games
from doubloon.games.deep_sea.state import DIVES
from doubloon_workers.ai.deep_sea import Style
from doubloon_workers.ai.deep_sea.habits import TABLE, Habit, Routine
from doubloon_workers.ai.deep_sea.model import Start, fair_rolls, play_out, start_of
from doubloon_workers.ai.deep_sea.rivals import crowd
from doubloon_workers.ai.deep_sea.stakes import worth_of_result
from doubloon_workers.arena.entrants import load_entrant
from doubloon_workers.arena.play import play
from tools.tuning.style import scaled
from tools.tuning.support import FIRST_SEED, write_table

OPENING_MATCHES = 100
ROUNDS = 50
NUDGE = 0.2
# The first round's step, in logs of the numbers for each unit of winning chance gained.
STEP = 8


def openings(seed: int) -> list[tuple[Start, int]]:
    """The start of each dive of a match of casuals, with the dives that follow it."""
    game, rng = current_games()["deep-sea"], Random(seed)
    seats = rng.choice([game.min_seats, rng.randint(game.min_seats, game.max_seats)])
    seated = [load_entrant(game.id, "casual")] * seats
    found: dict[int, Start] = {}
    for step in play(game, seated, game.schemas.options.load({}), seed):
        if step.match.state.dive not in found:
            found[step.match.state.dive] = start_of(step.match.state)
    return [(start, DIVES - dive) for dive, start in found.items()]


def duel(habit: Habit, start: Start, dives_left: int, rng: Random) -> list[float]:
    """For each number, what more of it gained in one dive with the same rivals and dice."""
    style, signs = Style(), [rng.choice((-1, 1)) for _ in habit]
    policies = rng.choices(crowd(habit, style.variety), k=len(start.divers))
    seat, rolls, gain = rng.choice(start.order), fair_rolls(start, rng), 0.0
    for side in (1, -1):
        policies[seat] = Routine(scaled(habit, [NUDGE * side * sign for sign in signs]))
        points, unseen = play_out(start, policies, rolls)
        gain += side * worth_of_result(points, seat, unseen, dives_left, style.dive_swing)
    return [gain * sign for sign in signs]


@click.command()
@click.option("--duels", type=click.IntRange(ROUNDS), default=200_000)
def main(duels: int) -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + OPENING_MATCHES)
    starts = [opening for seed in seeds for opening in openings(seed)]
    habit, rng, each = Habit(), Random(FIRST_SEED), duels // ROUNDS
    for number in progress("Tuning", range(ROUNDS), ROUNDS):
        gains = zip(*(duel(habit, *rng.choice(starts), rng) for _ in range(each)), strict=True)
        step = STEP * (1 - number / ROUNDS) / each
        habit = scaled(habit, [max(-NUDGE, min(NUDGE, step * sum(it))) for it in gains])
    write_table(
        TABLE, f"python -m tools.tuning.deep_sea_habit --duels {duels}", habit._fields, habit
    )


if __name__ == "__main__":
    main()
