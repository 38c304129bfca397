"""Plays the AI seats: chooses their moves, and appends them to the match's log."""

import time

from doubloon.games import Move
from doubloon.matches import Match
from doubloon.matches.chance import ai_seed
from doubloon.matches.commands import SCORE, Command
from doubloon.store import Store
from doubloon.store.log.draft import Draft
from doubloon.store.work.outbox import Work, due_work
from doubloon_workers.jobs.attempts import append_to_each
from doubloon_workers.jobs.fallback import safe_move

# A worker plays one match for this long, and then goes on to the next.
AI_SLICE_SECONDS = 0.025
AI_ONLY_SLICE_SECONDS = 0.05


def play_quick_ais(store: Store, match_ids: list[str]) -> list[Draft | Exception]:
    """Also does scoring. An AI's turn and the scoring before or after it share one append."""
    return append_ai_moves(store, match_ids, {Work.AI, Work.SCORE}, AI_SLICE_SECONDS)


def play_experts(store: Store, match_ids: list[str]) -> list[Draft | Exception]:
    """Also plays the quick AIs whose turns follow an expert's."""
    return append_ai_moves(store, match_ids, {Work.EXPERT, Work.AI}, AI_SLICE_SECONDS)


def play_ai_only_matches(store: Store, match_ids: list[str]) -> list[Draft | Exception]:
    outcomes = append_ai_moves(store, match_ids, {Work.AI_ONLY}, AI_ONLY_SLICE_SECONDS)
    for outcome in outcomes:
        if isinstance(outcome, Draft) and outcome.match.over:
            # Compacts here, where the match is cached. Another worker would have to replay its
            # log, which costs 10% more CPU in all.
            store.compactor.compact(outcome.match)
    return outcomes


def append_ai_moves(
    store: Store, match_ids: list[str], kinds: set[Work], seconds: float
) -> list[Draft | Exception]:
    """Plays and scores each match for about `seconds`, while its due work is one of `kinds`."""

    def add_moves(draft: Draft) -> None:
        deadline = time.monotonic() + seconds
        while due_work(draft.match) in kinds:
            if level := draft.match.ai_to_move:
                move = choose_ai_move(store, draft.secret, level, draft.match)
                draft.execute(Command("ai", draft.match.turn, move))
            else:
                draft.execute(SCORE)
            if time.monotonic() > deadline:
                break

    return append_to_each(store, match_ids, add_moves)


def choose_ai_move(store: Store, secret: bytes, level: str, match: Match) -> Move:
    """The AI's randomness comes from the match's secret, so a repeated job chooses alike."""
    seed, where = ai_seed(secret, match.seq + 1), f"in match {match.id} after entry {match.seq}"
    return safe_move(match.game, match.state, level, seed, where, store.metrics)
