"""Checks a tournament's log against its matches' logs, each of which has passed its own audit."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

import orjson

from doubloon.games import Json
from doubloon.matches import Match
from doubloon.matches.audit.rules import difference
from doubloon.matches.entries import Entry, canonical
from doubloon.tournaments import matches
from doubloon.tournaments.audit import TournamentFault, audit_tournament
from doubloon.tournaments.entries import event_of


class MatchFacts(NamedTuple):
    """What is kept of a match's log, so that only one log is in memory at a time."""

    creation: bytes
    """Its `create` command, in canonical form."""
    commitments: tuple[str, ...]
    report: bytes | None
    """The tournament's event for its end, in canonical form. None if it is not over."""
    withdrawn_seats: tuple[int, ...]
    cancelled: bool


def facts_of(match: Match, log: Sequence[Entry]) -> MatchFacts:
    commands = [entry["command"] for entry in log]
    aborts = [
        (it["command"]["reason"], it["seat"]) for it in log if it["command"]["type"] == "abort"
    ]
    return MatchFacts(
        _compact(commands[0]),
        tuple(it["commitment"] for it in commands if it["type"] in ("create", "reseed")),
        _compact(matches.report(match)) if match.over else None,
        tuple(seat for reason, seat in aborts if reason == "withdrawn" and seat is not None),
        ("cancelled", None) in aborts,
    )


def _compact(value: Json) -> bytes:
    """A copy, as orjson's bytes keep the whole of its buffer."""
    return bytes(memoryview(canonical(value)))


class Withdrawal(NamedTuple):
    seq: int
    name: str
    by: str
    round: int | None
    """The round that was paired last. None before the start."""


class CrossCheck:
    """Raises what `audit_tournament` does if the tournament's own log is not valid."""

    def __init__(self, entries: Sequence[Json]) -> None:
        self.tournament = audit_tournament(entries)
        self.withdrawals: list[Withdrawal] = []
        self.invited_at: dict[str, int] = {}
        self._results: dict[str, tuple[int, bytes]] = {}
        number = None
        for seq, entry in enumerate(entries):
            match entry["type"]:
                case "started" | "paired":
                    number = entry.get("round", 0)
                case "withdrew":
                    self.withdrawals.append(Withdrawal(seq, entry["name"], entry["by"], number))
                case "invited":
                    self.invited_at[entry["match"]] = seq
                case "result":
                    self._results[entry["match"]] = seq, _compact(event_of(entry))
        self._withdrew_at = {it.name: it.seq for it in self.withdrawals if it.round is not None}

    def unconfirmed(self, logs: Mapping[str, MatchFacts]) -> list[str]:
        """The matches that have a result but no whole log, in the order of their invitations."""
        counted = (it for it in self.tournament.matches if it in self._results)
        return [it for it in counted if it not in logs or logs[it].report is None]

    def faults(
        self, logs: Mapping[str, MatchFacts], valid_ids: Container[str]
    ) -> Iterator[TournamentFault]:
        """`logs` has the matches that name this tournament, and `valid_ids` all in the file."""
        first_with: dict[str, str] = {}
        for match_id in self.tournament.matches:
            seq = self.invited_at[match_id]
            if facts := logs.get(match_id):
                for commitment in facts.commitments:
                    if (other := first_with.setdefault(commitment, match_id)) != match_id:
                        why = f"Match {match_id} has the same secret as match {other}."
                        yield TournamentFault(seq, match_id, why)
                if fault := self._first_fault(match_id, facts):
                    yield fault
            elif match_id in valid_ids:
                why = f"The log of match {match_id} is a fork, or is not of this tournament."
                yield TournamentFault(seq, match_id, why)
        for match_id in logs:
            if match_id not in self.tournament.matches:
                status = "annulled" if match_id in self.invited_at else "never invited"
                why = f"Match {match_id} claims to be of this tournament, but was {status}."
                yield TournamentFault(None, match_id, why)

    def _first_fault(self, match_id: str, facts: MatchFacts) -> TournamentFault | None:
        seq = self.invited_at[match_id]
        creation = matches.create_match(self.tournament, match_id, b"").body
        creation["commitment"] = facts.commitments[0]
        if facts.creation != canonical(creation):
            what = difference(
                "command", orjson.loads(facts.creation), creation, "the tournament has"
            )
            why = f"Match {match_id} is not the one that it invites to: the match's {what}"
            return TournamentFault(seq, match_id, why)
        if abort := self._abort_without_cause(match_id, facts):
            return TournamentFault(seq, match_id, f"In match {match_id}, {abort}.")
        if facts.report and match_id in self._results:
            seq, result = self._results[match_id]
            if result != facts.report:
                return TournamentFault(seq, match_id, _other_result(result, facts.report))
        return None

    def _abort_without_cause(self, match_id: str, facts: MatchFacts) -> str | None:
        tournament, result = self.tournament, self._results.get(match_id)
        if not (result or tournament.over):
            # A match's log is read after the tournament's, so its cause may be a later entry.
            return None
        if facts.cancelled and result:
            return "the server aborts as `cancelled`, but the tournament counts a result for it"
        ended_at = result[0] if result else tournament.seq
        for seat, name in enumerate(tournament.matches[match_id].seating):
            withdrew_at = self._withdrew_at.get(name, ended_at)
            if seat in facts.withdrawn_seats:
                if withdrew_at >= ended_at:
                    return f"{name} forfeits as `withdrawn`, but had not withdrawn"
            elif result and facts.report and withdrew_at < self.invited_at[match_id]:
                return f"{name} keeps a seat, but had withdrawn"
        return None


def _other_result(recorded: bytes, given: bytes) -> str:
    # The ranks come first, as they tell more than a hash.
    one, other = orjson.loads(recorded), orjson.loads(given)
    field = next(it for it in ("ranks", "forfeited", "match_hash") if one[it] != other[it])
    what = difference(field, one[field], other[field], "the match's log gives")
    return f"It is not the result of match {one['match']}: its {what}"
