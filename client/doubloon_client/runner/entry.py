"""The tournament that `run` was given: entering it, collecting its matches, and the placing."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial

from doubloon_client.client import Client
from doubloon_client.errors import (
    DoubloonError,
    ForbiddenError,
    NotFoundError,
    TournamentOverError,
    TournamentStartedError,
)
from doubloon_client.messages import report, warn
from doubloon_client.models import Match, Tournament, is_over
from doubloon_client.runner.active_matches import ActiveMatches
from doubloon_client.runner.outages import with_retries
from doubloon_client.runner.progress import Progress
from doubloon_client.runner.watch import Watch


def find_tournament(client: Client, pasted: str, game: str) -> Tournament:
    try:
        tournament = with_retries(partial(client.tournament, pasted))
    except NotFoundError as error:
        error.add_note(
            f"{client.url} has no tournament {pasted.strip()!r}. "
            "Check the id, and that url= or DOUBLOON_URL names the tournament's server."
        )
        raise
    if tournament["game"] != game:
        raise ValueError(f"{_title(tournament)} is of {tournament['game']}, and not of {game}.")
    return tournament


class Entry:
    """Enters the player, which is safe to repeat."""

    def __init__(
        self, client: Client, tournament: Tournament, player: str, progress: Progress
    ) -> None:
        self._client, self._player, self._progress = client, player, progress
        self.id = tournament["id"]
        try:
            self.tournament = with_retries(partial(client.enter_tournament, self.id))
        except (ForbiddenError, TournamentStartedError, TournamentOverError) as error:
            organiser = tournament["organiser"]
            error.add_note(
                f"{_title(tournament)} is without {player}. Its organiser is {organiser}."
            )
            raise
        report(f"{_title(self.tournament)} has {player} in it. {_awaited(self.tournament)}".strip())
        self._watch = Watch(client, self.id, player)
        self._order: list[str] | None = None
        """The player's matches, as they were last listed."""
        self._unseen: list[str] = []
        self._finished: dict[str, Match] = {}
        self._is_over = False

    def close(self) -> None:
        self._watch.close()

    @property
    def matches(self) -> list[Match]:
        """The player's finished and verified matches, in the order in which they began."""
        return [self._finished[it] for it in self._order or () if it in self._finished]

    def note_verified(self, match: Match) -> None:
        if match.get("tournament") == self.id and match["status"] == "finished":
            self._finished[match["id"]] = match

    def catch_up(self, active: ActiveMatches) -> Iterator[None]:
        """At the run's start and end, verifies the matches that it did not see. Then stops it."""
        outcome = self._watch.outcome
        if isinstance(outcome, Exception):
            raise outcome
        if self._order is None or (outcome and not self._is_over):
            listed = list(self._client.tournament_matches(self.id, player=self._player))
            self._order = [it["id"] for it in listed]
            self._unseen = [it["id"] for it in reversed(listed) if is_over(it)]
            self.tournament, self._is_over = outcome or self.tournament, bool(outcome)
            yield None
        while self._unseen:
            if self._unseen[-1] not in self._finished:
                active.verify_unseen(self._unseen[-1])
            self._unseen.pop()
            yield None
        if self._is_over:
            self._progress.stop()

    def report_end(self) -> None:
        tournament, player = self.tournament, self._player
        if tournament["status"] == "cancelled":
            warn(f"{_title(tournament)} was cancelled: {tournament['cancel_reason']}.")
        elif player not in tournament["entrants"]:
            warn(f"{_title(tournament)} no longer has {player}, who withdrew or was removed.")
        else:
            try:
                rows = with_retries(partial(self._client.standings, self.id))
            except DoubloonError as error:
                warn(f"{_title(tournament)} is finished, but has no standings to show: {error}")
                return
            [row] = [it for it in rows if it["name"] == player]
            report(
                f"{_title(tournament)} is over. {player} has rank {row['rank']} of {len(rows)}. "
                f"Points: {round(row['points'], 2):g}, matches: {row['matches']}, "
                f"wins: {row['wins']}, forfeits: {row['forfeits']}."
            )


def _title(tournament: Tournament) -> str:
    return f"Tournament {tournament['id']} ({tournament['name']})"


def _awaited(tournament: Tournament) -> str:
    if tournament["status"] != "open":
        return "It is under way. Waiting for matches." if tournament["status"] == "running" else ""
    if (starts_at := tournament["starts_at"]) is None:
        return f"Waiting for {tournament['organiser']} to start it."
    start = datetime.fromtimestamp(starts_at / 1000, UTC).astimezone()
    return f"Waiting for its start, at {start:%Y-%m-%d %H:%M:%S %Z}."
