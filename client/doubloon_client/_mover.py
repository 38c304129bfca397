"""Asks the bot for its moves, and has them sent."""

import math
import time

from doubloon_client._chores import SLICE_SECONDS
from doubloon_client._courier import Courier
from doubloon_client._errors import ApiError, DoubloonError
from doubloon_client._roster import Roster
from doubloon_client._shapes import Bot, Match, is_to_move


class Mover:
    def __init__(self, bot: Bot, roster: Roster, courier: Courier) -> None:
        self._bot, self._roster, self._courier = bot, roster, courier
        self.accepted = 0

    def play(self, due: list[Match]) -> DoubloonError | None:
        """Moves in the matches that are `due`, most urgent first, for one slice of time.

        What is left comes again with the next turns, behind any match that is more urgent by then.
        So does a move that failed, and the error to wait out is returned.
        """
        stop = time.monotonic() + SLICE_SECONDS
        while due:
            for match in due:
                self._courier.send(self._roster[match["id"]].decide(self._bot, match))
                if time.monotonic() > stop:
                    break
            due, failures = self._collect()
            if failures or time.monotonic() > stop:
                return max(failures, key=lambda error: error.retry_after or 0, default=None)
        return None

    def _collect(self) -> tuple[list[Match], list[DoubloonError]]:
        """The matches in which the turn goes on, and the failures."""
        due: list[Match] = []
        failures: list[DoubloonError] = []
        for answer in self._courier.answers():
            if isinstance(answer, DoubloonError):
                failures.append(answer)
                continue
            if isinstance(answer, Exception):
                raise answer
            submission, outcome = answer
            witness = self._roster[submission["match"]]
            if isinstance(outcome, ApiError):
                if witness.refused(submission, outcome):
                    failures.append(outcome)
                continue
            self.accepted += 1
            witness.accepted(submission, outcome)
            if is_to_move(outcome, witness.seat):
                # A bot gets the same fields whichever reply its match came in.
                outcome.pop("entries", None)
                due.append(outcome)
        return sorted(due, key=lambda match: match["deadline"] or math.inf), failures
