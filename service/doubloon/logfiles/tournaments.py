"""Audits the tournaments in a file. Their own logs and their matches' may come in any order."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from doubloon.games import Json
from doubloon.matches import Match
from doubloon.matches.audit.report import MAX_LISTED
from doubloon.matches.entries import MATCH_ID, Entry
from doubloon.tournaments.audit import TournamentFault, TournamentFaultError
from doubloon.tournaments.cross_check import CrossCheck, MatchFacts, Withdrawal, facts_of
from doubloon.tournaments.standings import Standing
from doubloon.tournaments.tournament import Tournament
from doubloon.tournaments.views import standing_json


@dataclass
class TournamentReport:
    id: str | None
    tournament: Tournament | None = None
    """None if its own log is not valid."""
    faults: list[TournamentFault] = field(default_factory=list)
    unconfirmed: list[str] = field(default_factory=list)
    """The matches that have a result, but no valid and whole log in the file."""
    logs: int = 0
    """How many valid logs of its matches the file has."""
    unfinished: int = 0
    """How many of those logs have no end."""
    withdrawals: Sequence[Withdrawal] = ()
    """All but those of players who left before the start."""
    invited_at: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def invalid(cls, tournament_id: str | None, seq: int | None, why: str) -> "TournamentReport":
        return cls(tournament_id, None, [TournamentFault(seq, None, why)])

    @property
    def valid(self) -> bool:
        return not (self.faults or self.unconfirmed)

    @property
    def complete(self) -> bool:
        return bool(self.valid and self.tournament and self.tournament.over and not self.unfinished)

    @property
    def standings(self) -> list[Standing] | None:
        """None unless the matches' logs confirm every result."""
        return self.tournament.standings() if self.tournament and self.valid else None

    def as_json(self) -> Json:
        tournament, standings = self.tournament, self.standings
        return {
            "id": self.id,
            "valid": self.valid,
            "complete": self.complete,
            "name": tournament and tournament.terms["name"],
            "status": tournament and tournament.status.value,
            "cancel_reason": tournament and tournament.reason,
            "round": tournament and tournament.round,
            "rounds": tournament and tournament.rounds,
            "head": tournament and tournament.hash,
            "faults": [it._asdict() for it in self.faults[:MAX_LISTED]],
            "unconfirmed": self.unconfirmed,
            "annulled": tournament.annulled if tournament else [],
            "withdrawals": [it._asdict() for it in self.withdrawals],
            "standings": None if standings is None else [*map(standing_json, standings)],
        }


class TournamentsCheck:
    """Takes a file's logs one at a time, and compares them once it has all."""

    def __init__(self) -> None:
        self._checks: dict[str, CrossCheck] = {}
        self._invalid: list[TournamentReport] = []
        self._logs: dict[str, dict[str, MatchFacts]] = defaultdict(dict)

    def add_match(self, match: Match, log: Sequence[Entry]) -> None:
        """Takes a log that has passed its audit."""
        if match.tournament:
            self._logs[match.tournament][match.id] = facts_of(match, log)

    def add_tournament(self, entries: Sequence[Any]) -> str | None:
        """Returns its id if its own log is valid. Raises UnreadableLogError for a newer one."""
        try:
            check = CrossCheck(entries)
        except TournamentFaultError as error:
            named = tournament_id_in(entries)
            self._invalid.append(TournamentReport.invalid(named, error.seq, error.detail))
            return None
        tournament = check.tournament
        if self._checks.setdefault(tournament.id, check).tournament.hash != tournament.hash:
            why = "The file has another log of this tournament, which ends differently."
            self._invalid.append(TournamentReport.invalid(tournament.id, None, why))
            return None
        return tournament.id

    def absent(self) -> dict[str, int]:
        """The number of matches of each tournament whose own log is not in the file."""
        present = {*self._checks, *(it.id for it in self._invalid)}
        return {it: len(logs) for it, logs in self._logs.items() if it not in present}

    def reports(self, valid_ids: Container[str], *, is_damaged: bool) -> list[TournamentReport]:
        """`valid_ids` has every valid match. Damage to the file may explain a log that it lacks."""
        invalid_ids = {it.id for it in self._invalid}
        sound = (check for it, check in self._checks.items() if it not in invalid_ids)
        return [self._report(it, valid_ids, is_damaged) for it in sound] + self._invalid

    def _report(
        self, check: CrossCheck, valid_ids: Container[str], is_damaged: bool
    ) -> TournamentReport:
        tournament = check.tournament
        logs = self._logs.get(tournament.id, {})
        faults, unconfirmed = [*check.faults(logs, valid_ids)], check.unconfirmed(logs)
        # Matches are written in the order of their invitations, so a file that was cut short lacks
        # only the last ones.
        last = max((check.invited_at[it] for it in tournament.matches if it in logs), default=0)
        for match_id in () if is_damaged else unconfirmed:
            seq = check.invited_at[match_id]
            if seq < last and (match_id in logs or match_id not in valid_ids):
                what = "the end of" if match_id in logs else "the log of"
                why = f"The file lacks {what} match {match_id}: it was dropped, or deleted."
                faults.append(TournamentFault(seq, match_id, why))
        return TournamentReport(
            tournament.id,
            tournament,
            faults,
            unconfirmed,
            len(logs),
            sum(it.report is None for it in logs.values()),
            [it for it in check.withdrawals if it.round is not None or it.by != "player"],
            check.invited_at,
        )


def tournament_id_in(entries: Sequence[Json]) -> str | None:
    named = entries[0].get("tournament")
    return named if isinstance(named, str) and MATCH_ID.fullmatch(named) else None
