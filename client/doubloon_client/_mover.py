"""Asks the bot for its moves, and has them sent."""

import time

from doubloon_client._chores import SLICE_SECONDS
from doubloon_client._courier import Courier
from doubloon_client._errors import ApiError, DoubloonError, NotFoundError
from doubloon_client._roster import Roster
from doubloon_client._shapes import Bot, Match, Submission, is_to_move
from doubloon_client._table import Table
from doubloon_client._workload import Workload


class Mover:
    def __init__(self, bot: Bot, roster: Roster, workload: Workload, courier: Courier) -> None:
        self._bot, self._roster, self._workload, self._courier = bot, roster, workload, courier
        self.asked = self.accepted = 0

    def play(self, due: list[Match]) -> DoubloonError | None:
        """Moves in the matches that are `due`, most urgent first, for one slice of time.

        What is left comes again with the next turns, behind any match that is more urgent by then.
        So does a move that failed, and the error to wait out is returned.
        """
        stop = time.monotonic() + SLICE_SECONDS
        while due := self._workload.in_order(due):
            for match in due:
                self._ask(match)
                if time.monotonic() > stop:
                    break
            due, failures = self._collect()
            if failures or time.monotonic() > stop:
                return max(failures, key=lambda error: error.retry_after or 0, default=None)
        return None

    def _ask(self, match: Match) -> None:
        table, began = self._roster[match["id"]], time.monotonic()
        self.asked += 1
        try:
            submission = table.witness.decide(self._bot, match)
        except Exception as error:  # noqa: BLE001 (the run raises it at its end)
            self._roster.bot_failed(table.id, error)
            return
        table.thinking_seconds += time.monotonic() - began
        self._courier.send(submission)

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
            table = self._roster[submission["match"]]
            if isinstance(outcome, ApiError):
                if self._worth_repeating(table, submission, outcome):
                    failures.append(outcome)
                continue
            self.accepted += 1
            table.witness.accepted(submission)
            self._roster.meet(outcome)
            if is_to_move(outcome, table.witness.seat):
                # A bot gets the same fields whichever reply its match came in.
                outcome.pop("entries", None)
                due.append(outcome)
            else:
                self._end_turn(table)
        return due, failures

    def _worth_repeating(self, table: Table, submission: Submission, error: ApiError) -> bool:
        if isinstance(error, NotFoundError):
            self._roster.lose(table.id, error)
            return False
        try:
            if table.witness.refused(submission, error):
                return True
        except ApiError:
            self._roster.bot_failed(table.id, error)
        self._end_turn(table)
        return False

    def _end_turn(self, table: Table) -> None:
        self._workload.record_turn(table.thinking_seconds, table.clock if table.rated else None)
        table.thinking_seconds = 0
