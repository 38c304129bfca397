"""Times the pairing alone, in this process, at a tournament's limits."""

import random
import time
from itertools import count, islice
from typing import NamedTuple

from doubloon.games import Json, current_games
from doubloon.games.toolkit import rank
from doubloon.services.tournaments.progress import MATCHES_PER_STEP, MAX_LIVE_MATCHES
from doubloon.tournaments import rules
from doubloon.tournaments.terms import (
    DEFAULTS,
    FORMATS,
    MAX_ENTRANTS,
    MAX_ROUNDS,
    SWISS,
    matches_for,
)
from doubloon.tournaments.tournament import Tournament
from tools.benchmarks.speed.report import markdown, ms

TABLES = (2, 3, 6)


class Cost(NamedTuple):
    """In seconds of CPU."""

    matches: int
    rounds: list[float]
    """To pair each round, and at last to finish."""
    steps: list[float]
    """To choose the next matches, after each result."""


def table(most_matches: int) -> str:
    rows = []
    for form in FORMATS[::-1]:
        for seats in TABLES:
            terms = {
                "format": form,
                "seats": seats,
                "rounds": MAX_ROUNDS[SWISS] if form == SWISS else 1,
            }
            sizes = range(seats, MAX_ENTRANTS + 1)
            entrants = max(it for it in sizes if matches_for(terms, it) <= most_matches)
            cost = measure(terms, entrants)
            each = (sum(cost.rounds) + sum(cost.steps)) / cost.matches
            name = f"{form.capitalize()}, tables of {seats}"
            slowest = ms(max(cost.rounds)), ms(max(cost.steps))
            rows.append(
                (name, f"{entrants:,}", f"{cost.matches:,}", *slowest, f"{1e6 * each:,.0f} µs")
            )
    columns = ["Entrants", "Matches", "Slowest round", "Slowest choice of matches", "For a match"]
    return markdown(["Pairing alone, CPU", *columns], rows)


def measure(terms: Json, entrants: int) -> Cost:
    """Live matches end one at a time in a random order, and stronger entrants tend to win."""
    rng, ids, game = random.Random(1), map(str, count()), current_games()["deep-sea"]
    terms = {"game": game.id, "rules": game.rules, **DEFAULTS, **terms}
    tournament = Tournament({**rules.create("", "", terms), "at": 0, "hash": ""})
    strengths = {f"bot-{number}": rng.gauss() for number in range(entrants)}

    def apply(event: Json) -> None:
        tournament.apply({**event, "seq": tournament.seq + 1, "hash": ""})

    for name in strengths:
        apply(rules.enter(tournament, name))
    apply(rules.start(tournament, [*strengths]))
    rounds, steps = [], []
    while not tournament.over:
        began = time.process_time()
        if rules.is_between_rounds(tournament):
            apply(rules.after_round(tournament))
            rounds.append(time.process_time() - began)
            continue
        room = min(MAX_LIVE_MATCHES - len(tournament.live), MATCHES_PER_STEP)
        seatings = list(islice(rules.playable(tournament), room))
        for seating in seatings:
            apply({**rules.invite(seating), "match": next(ids)})
        steps.append(time.process_time() - began)
        if not seatings:
            match_id = rng.choice([*tournament.live])
            ranks = rank([rng.gauss(strengths[it]) for it in tournament.live[match_id]])
            apply({"type": "result", "match": match_id, "ranks": ranks, "forfeited": []})
    return Cost(len(tournament.matches), rounds, steps)
