"""Writes a tournament's file without a server, honestly or as a forger who redoes every hash."""

from doubloon.games import current_games
from doubloon.matches import commands
from doubloon.matches.chance import secret_from_seed
from doubloon.matches.entries import NO_HASH
from doubloon.tournaments import matches, rules
from doubloon.tournaments.entries import chain
from doubloon.tournaments.terms import DEFAULTS
from doubloon.tournaments.tournament import Tournament
from tests.games.support import START_TIME_MS
from tests.support.logs import Writer, ndjson

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]
CUP = "t" * 24


def by_name(writer):
    """Everybody comes, and all but the first in the alphabet resign, the last first."""
    join_all(writer)
    seats = writer.match.seats
    for seat in sorted(range(len(seats)), key=lambda it: seats[it].get("name", ""), reverse=True):
        if not (writer.match.over or seat in writer.match.resigned):
            writer.add(commands.resign(seat))


def join_all(writer):
    for seat in writer.match.reserved_seats:
        writer.add(commands.join(seat, writer.match.seats[seat]["name"], "player"))
    return writer


class CupWriter:
    """`own` is the tournament's log, and `logs` has each match's Writer by its id."""

    def __init__(self, names=NAMES[:3], tournament_id=CUP, game="deep-sea", **terms):
        game = current_games()[game]
        fixed = {"game": game.id, "rules": game.rules, "options": game.schemas.options.load({})}
        terms = {"name": "Cup", "format": "round-robin", **fixed, **DEFAULTS, **terms}
        self.own = chain([rules.create(tournament_id, "Org", terms)], -1, NO_HASH, START_TIME_MS)
        self.tournament, self.logs = Tournament(self.own[0]), {}
        for name in names:
            self.add({"type": "entered", "name": name})

    def add(self, event, at=START_TIME_MS):
        self.own += chain([event], self.tournament.seq, self.tournament.hash, at)
        self.tournament.apply(self.own[-1])
        return self

    def start(self):
        return self.add(rules.start(self.tournament, [*self.tournament.tallies])).next_round()

    def next_round(self):
        return self.add(rules.after_round(self.tournament))

    def withdraw(self, name, by="player"):
        return self.add({"type": "withdrew", "name": name, "by": by})

    def invite(self, secret=None, **other_terms):
        """Begins the next match, and returns its Writer."""
        self.add(rules.invite(next(rules.playable(self.tournament))))
        match_id = self.own[-1]["match"]
        secret = secret or secret_from_seed(match_id)
        create = matches.create_match(self.tournament, match_id, secret)
        self.logs[match_id] = Writer(secret).add(create._replace(body=create.body | other_terms))
        return self.logs[match_id]

    def count(self, writer, **other_result):
        return self.add(matches.report(writer.match) | other_result)

    def play(self, how=by_name, count=None):
        """Plays `count` matches, or to the end. `how` takes a waiting match to its end."""
        while not self.tournament.over and count != 0:
            if rules.is_between_rounds(self.tournament):
                self.next_round()
                continue
            writer = self.invite()
            for seat, name in enumerate(self.tournament.live[writer.match.id]):
                if name in self.tournament.withdrawn:
                    writer.add(commands.withdraw(seat))
            if not writer.match.over:
                how(writer)
            self.count(writer)
            count = count and count - 1
        return self

    def entries(self, without=()):
        logs = (it.entries for match_id, it in self.logs.items() if match_id not in without)
        return self.own + [entry for log in logs for entry in log]

    def file(self, without=()):
        return ndjson(self.entries(without))
