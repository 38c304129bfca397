"""Joins the matches of the player's tournaments at once, whatever else the bot has to do."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from doubloon_client.client import Client
from doubloon_client.errors import ForbiddenError, MatchFullError, MatchOverError
from doubloon_client.messages import report
from doubloon_client.models import Match
from doubloon_client.runner.active_matches import ActiveMatches
from doubloon_client.runner.progress import Progress
from doubloon_client.runner.tracked_match import TrackedMatch

_TOO_LATE = (MatchOverError, MatchFullError, ForbiddenError)


class Fixtures:
    """Nobody but the player can enter them in a tournament, so its invitations need no limit."""

    def __init__(
        self,
        client: Client,
        accept: Callable[[Match], object] | None,
        active: ActiveMatches,
        progress: Progress,
    ) -> None:
        self._client, self._accept = client, accept
        self._active, self._progress = active, progress

    def answer(self) -> Iterator[None]:
        """Joins or declines each, and yields after each."""
        for tracked in self._active.in_tournaments:
            if tracked.invitation and self._active.may_read(tracked.id):
                with self._active.isolating_errors(tracked.id):
                    self._answer(tracked, tracked.invitation)
                yield None

    def _answer(self, tracked: TrackedMatch, invitation: Match) -> None:
        if tracked.wanted is None:
            tracked.wanted = self._is_wanted(tracked.id, invitation)
        with suppress(*_TOO_LATE):
            if tracked.wanted:
                self._active.join(tracked.id)
            else:
                tracked.record.note_resignation()
                self._client.decline(tracked.id)
                report(f"Declined match {tracked.id}, which forfeits it.")
        tracked.invitation = None

    def _is_wanted(self, match_id: str, invitation: Match) -> bool:
        try:
            return self._accept is None or bool(self._accept(invitation))
        except Exception as error:  # noqa: BLE001 (the run raises it at its end)
            self._progress.fail(match_id, error)
            return True
