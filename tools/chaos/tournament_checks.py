"""Checks the tournaments against their matches' logs, with none of the server's scoring code."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from doubloon.games import Json
from doubloon.matches.entries import Entry
from doubloon.tournaments.audit import TournamentFaultError, audit_tournament
from tools.chaos.final_state import FinalState, FinalTournament
from tools.chaos.finding import Finding
from tools.chaos.record import Competition, Record


class Played(NamedTuple):
    """What a match's own log says."""

    seats: tuple[str, ...]
    forfeited: list[int]
    ranks: list[int] | None
    """None if it has no result."""
    hash: str

    @classmethod
    def of(cls, log: Sequence[Entry]) -> "Played":
        events = [event for entry in log for event in entry["events"]]
        seats = tuple(it.get("name") or f"ai:{it['level']}" for it in events[0]["seats"])
        forfeited = sorted(it["seat"] for it in events if it.get("forfeit"))
        nobody_came = [1] * len(seats) if len(forfeited) == len(seats) else None
        ranks = events[-1]["result"]["ranks"] if "result" in events[-1] else nobody_came
        return cls(seats, forfeited, ranks, log[-1]["hash"])


def tournaments_end(record: Record, final: FinalState) -> Finding:
    asked, stored = record.tournaments.keys(), final.tournaments.keys()
    problems = [f"{it} is gone" for it in asked - stored]
    problems += [f"{it} was asked for by no request" for it in stored - asked]
    for tournament_id, competition, tournament in _tournaments(record, final):
        due = "cancelled" if competition.cancelled else "finished"
        if tournament.status != due:
            problems.append(f"{tournament_id} is {tournament.status}, and not {due}")
        try:
            audit_tournament(tournament.log)
        except TournamentFaultError as fault:
            problems.append(f"{tournament_id}: {fault}")
    statuses = Counter(it.status for it in final.tournaments.values())
    counts = f"{statuses['finished']:,} tournaments finished, {statuses['cancelled']:,} cancelled"
    return Finding(counts, problems)


def matches_are_made_once(record: Record, final: FinalState) -> Finding:
    problems, claiming = [], _claiming(final)
    for tournament_id, competition, tournament in _tournaments(record, final):
        problems += [f"{tournament_id} {it}" for it in _schedule_faults(competition, tournament)]
        played = claiming.get(tournament_id, {})
        made = Counter(match.seats for match in played.values())
        scheduled = Counter(
            (*table[first:], *table[:first])
            for entry in _entries(tournament, "paired")
            for table in entry["tables"]
            for first in range(len(table))
        )
        if extra := (made - scheduled).total():
            problems.append(f"{tournament_id} has {extra} matches beyond its schedule")
        if (lacking := (scheduled - made).total()) and not competition.cancelled:
            problems.append(f"{tournament_id} lacks {lacking} scheduled matches")
        problems += [
            f"{tournament_id} invited to {it['match']}, which has other seats or no log"
            for it in _entries(tournament, "invited")
            if it["match"] not in played or played[it["match"]].seats != tuple(it["seats"])
        ]
    return Finding(f"{sum(map(len, claiming.values())):,} scheduled matches", problems)


def no_match_is_stray(record: Record, final: FinalState) -> Finding:
    invited = {
        (tournament_id, entry["match"])
        for tournament_id, tournament in final.tournaments.items()
        for entry in _entries(tournament, "invited")
    }
    problems = [
        f"{match_id} claims {tournament_id}, which did not invite to it"
        for tournament_id, matches in _claiming(final).items()
        for match_id in matches
        if (tournament_id, match_id) not in invited
    ]
    return Finding(f"{len(invited):,} invitations", problems)


def matches_are_counted_once(record: Record, final: FinalState) -> Finding:
    problems, claiming, total = [], _claiming(final), 0
    for tournament_id, competition, tournament in _tournaments(record, final):
        played, results = claiming.get(tournament_id, {}), _entries(tournament, "result")
        total += len(results)
        times = Counter(it["match"] for it in results)
        problems += [
            f"{it} is counted {times[it]} times"
            for it in played
            if times[it] > 1 or not (times[it] or competition.cancelled)
        ]
        for it in results:
            match, logged = (
                played.get(it["match"]),
                (it["forfeited"], it["ranks"], it["match_hash"]),
            )
            if not match or logged != (match.forfeited, match.ranks, match.hash):
                problems.append(f"the result of {it['match']} is not that of its log")
    return Finding(f"{total:,} results", problems)


def standings_are_right(record: Record, final: FinalState) -> Finding:
    problems, claiming = [], _claiming(final)
    for tournament_id, competition, tournament in _tournaments(record, final):
        # A match that ends as its tournament is cancelled may come too late to count.
        counted = {it["match"] for it in _entries(tournament, "result")}
        matches = [
            match
            for match_id, match in claiming.get(tournament_id, {}).items()
            if match_id in counted or not competition.cancelled
        ]
        byes = Counter(name for it in _entries(tournament, "paired") for name in it["byes"])
        due = _standings(competition, matches, byes)
        shown = [(it["rank"], it["name"]) for it in tournament.standings]
        if sorted(name for _, name in shown) != sorted(due):
            problems.append(f"the standings of {tournament_id} are not of its entrants")
        elif shown != sorted(shown, key=lambda it: it[0]):
            problems.append(f"the standings of {tournament_id} are out of order")
        else:
            problems += [
                f"{row['name']} has the {column} {row[column]} in {tournament_id}, not {value}"
                for row in tournament.standings
                for column, value in due[row["name"]].items()
                if row[column] != float(value)
            ]
    rows = sum(len(it.standings) for it in final.tournaments.values())
    return Finding(f"{rows:,} entrants", problems)


def only_those_away_forfeit(record: Record, final: FinalState) -> Finding:
    problems, claiming, forfeits, missed = [], _claiming(final), 0, 0
    for tournament_id, competition, _ in _tournaments(record, final):
        for match_id, match in claiming.get(tournament_id, {}).items():
            forfeits += len(match.forfeited)
            missed += any(entry["by"] == "clock" for entry in final.logs[match_id])
            for seat, name in enumerate(match.seats):
                if seat in match.forfeited and name in competition.present:
                    problems.append(f"{name} was present, and forfeited {match_id}")
                elif match.ranks and seat not in match.forfeited and name in competition.away:
                    problems.append(f"{name} was away, and did not forfeit {match_id}")
    return Finding(f"{forfeits:,} forfeits, {missed:,} missed deadlines", problems)


def _tournaments(
    record: Record, final: FinalState
) -> Iterator[tuple[str, Competition, FinalTournament]]:
    for tournament_id, competition in record.tournaments.items():
        if tournament_id in final.tournaments:
            yield tournament_id, competition, final.tournaments[tournament_id]


def _entries(tournament: FinalTournament, kind: str) -> list[Json]:
    return [entry for entry in tournament.log if entry["type"] == kind]


def _claiming(final: FinalState) -> dict[str, dict[str, Played]]:
    """All stored matches that name a tournament, by its id and then by theirs."""
    found = defaultdict[str, dict[str, Played]](dict)
    for match_id, log in final.logs.items():
        if tournament_id := log[0]["command"].get("tournament"):
            found[tournament_id][match_id] = Played.of(log)
    return found


def _schedule_faults(competition: Competition, tournament: FinalTournament) -> Iterator[str]:
    terms, rounds = competition.terms, _entries(tournament, "paired")
    entrants, seats = sorted(competition.present | competition.away), terms["seats"]
    if len(rounds) != terms["rounds"] and not competition.cancelled:
        yield f"has {len(rounds)} rounds of {terms['rounds']}"
    for entry in rounds:
        tables, byes = sorted(tuple(sorted(it)) for it in entry["tables"]), entry["byes"]
        if terms["format"] == "swiss":
            placed = sorted([*byes, *(name for table in tables for name in table)])
            is_right = placed == entrants and len(byes) < seats and {*map(len, tables)} == {seats}
        else:
            is_right = tables == [*combinations(entrants, seats)] and not byes
        if not is_right:
            yield f"does not seat its entrants rightly in round {entry['round']}"


def _standings(
    competition: Competition, matches: Sequence[Played], byes: Counter[str]
) -> dict[str, dict[str, int | Fraction]]:
    """Each entrant's columns, by name."""
    seats = competition.terms["seats"]
    played, wins, forfeits = Counter[str](), Counter[str](), Counter[str]()
    # For each match and each rival in it: the rival, and the points taken from them.
    duels: dict[str, list[tuple[str, Fraction]]] = defaultdict(list)
    for names, forfeited, ranks, _ in matches:
        for seat, place in enumerate(ranks or ()):
            name, came = names[seat], seat not in forfeited
            played[name] += 1
            wins[name] += came and place == 1
            forfeits[name] += not came
            for rival, theirs in zip(names, ranks or (), strict=True):
                if rival != name:
                    won = Fraction(1, 2) if place == theirs else Fraction(place < theirs)
                    duels[name].append((rival, came * won / (seats - 1)))
    points = defaultdict[str, Fraction](Fraction)
    for name in competition.present | competition.away:
        never_came = played[name] == forfeits[name]
        for_byes = Fraction(0 if never_came else byes[name] * seats, 2)
        points[name] = sum((won for _, won in duels[name]), for_byes)
    rows: dict[str, dict[str, int | Fraction]] = {
        name: {
            "points": points[name],
            "buchholz": Fraction(sum(points[rival] for rival, _ in duels[name]), seats - 1),
            "sonneborn_berger": sum(points[rival] * won for rival, won in duels[name]),
            "wins": wins[name],
            "forfeits": forfeits[name],
            "matches": played[name],
            "byes": byes[name],
        }
        for name in list(points)
    }
    merits = {
        name: (it["points"], it["buchholz"], it["sonneborn_berger"], it["wins"], -it["forfeits"])
        for name, it in rows.items()
    }
    for name, row in rows.items():
        row["rank"] = 1 + sum(other > merits[name] for other in merits.values())
    return rows
