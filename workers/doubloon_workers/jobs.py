"""RQ's jobs. Each drains a batch of the outbox, and running one twice is harmless."""

import logging
import time
from collections.abc import Callable
from contextvars import ContextVar
from random import Random

from rq.timeouts import JobTimeoutException

from doubloon.matches import Status
from doubloon.matches.chance import ai_seed
from doubloon.matches.orders import SCORE, Order
from doubloon.matches.refusals import Code, RefusedError
from doubloon.store import Store, StoreError
from doubloon.store.outbox import Work
from doubloon.store.records import Draft
from doubloon_workers.ai import choose_move

# With the slice, this keeps a full batch well inside the outbox's lease.
MATCHES_PER_BUCKET = 4
AI_SLICE_SECONDS = 0.025

current_store: ContextVar[Store] = ContextVar("current_store")
logger = logging.getLogger(__name__)


def play_ai() -> None:
    _drain(Work.AI, _play_ai_turns)


def score() -> None:
    _drain(Work.SCORE, _score)


def _play_ai_turns(draft: Draft) -> None:
    deadline = time.monotonic() + AI_SLICE_SECONDS
    while level := draft.match.ai_to_move:
        match = draft.match
        rng = Random(ai_seed(draft.secret, match.seq + 1))
        draft.carry_out(Order("ai", match.turn, choose_move(match.game, match.state, level, rng)))
        if time.monotonic() > deadline:
            break


def _score(draft: Draft) -> None:
    if draft.match.status is Status.SCORING:
        draft.carry_out(SCORE)


def _drain(work: Work, plan: Callable[[Draft], None]) -> None:
    store = current_store.get()
    match_ids, more = store.outbox.claim(work, MATCHES_PER_BUCKET)
    if more:
        store.jobs.announce(work)
    for match_id in match_ids:
        try:
            # Read first, so that no AI thinks about a position that is out of date.
            store.logs.load(match_id)
            store.logs.update(match_id, plan)
        except (JobTimeoutException, StoreError):
            raise
        except Exception as error:
            if isinstance(error, RefusedError) and error.code is Code.NOT_FOUND:
                store.outbox.forget(work, match_id)
            else:
                # It falls due again when its lease ends, and holds up no other match.
                logger.exception("%s work failed for match %s", work, match_id)
