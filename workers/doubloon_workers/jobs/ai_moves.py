"""Plays the AI seats: chooses their moves, and appends them to the match's log."""

import time

from doubloon.games import Move
from doubloon.matches import Match
from doubloon.matches.chance import ai_seed
from doubloon.matches.commands import SCORE, Command
from doubloon.store import Store
from doubloon.store.log.draft import Draft
from doubloon.store.work.outbox import Work, due_work
from doubloon_workers.jobs.fallback import safe_move

# A worker plays one match for this long, and then goes on to the next.
AI_SLICE_SECONDS = 0.025
AI_ONLY_SLICE_SECONDS = 0.05


def play_quick_ais(store: Store, match: Match) -> None:
    append_ai_moves(store, match.id, {Work.AI}, AI_SLICE_SECONDS)


def play_experts(store: Store, match: Match) -> None:
    """Also plays the quick AIs whose turns follow an expert's."""
    append_ai_moves(store, match.id, {Work.EXPERT, Work.AI}, AI_SLICE_SECONDS)


def play_ai_only_match(store: Store, match: Match) -> None:
    match = append_ai_moves(store, match.id, {Work.AI_ONLY}, AI_ONLY_SLICE_SECONDS)
    if match.over:
        # Compacts here, where the match is cached. Another worker would have to replay its log,
        # which costs 10% more CPU in all.
        store.compactor.compact(match)


def append_ai_moves(store: Store, match_id: str, kinds: set[Work], seconds: float) -> Match:
    """Plays while the due work is one of `kinds`, for about `seconds`, and appends it all at once.

    A match of AIs alone is scored here too, between its rounds.
    """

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

    return store.events.update(match_id, add_moves).match


def choose_ai_move(store: Store, secret: bytes, level: str, match: Match) -> Move:
    """The AI's randomness comes from the match's secret, so a repeated job chooses alike."""
    seed, where = ai_seed(secret, match.seq + 1), f"in match {match.id} after entry {match.seq}"
    return safe_move(match.game, match.state, level, seed, where, store.metrics)
