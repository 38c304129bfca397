"""A tournament whose every request may be repeated, as after a failover."""

from itertools import permutations

from doubloon.tournaments.audit import audit_tournament
from tests.support.tournaments import Cup, points_and_forfeits, split_file
from tests.support.waiting import eventually

# Longer than any test, so that a forfeit is never the fault of a slow machine.
CLOCK_SECONDS = 3600


class RoundRobin(Cup):
    """Three players play one match at a time. Whoever entered first wins, as the other resigns."""

    def __init__(self, *players):
        clocks = {"join_seconds": CLOCK_SECONDS, "turn_seconds": CLOCK_SECONDS}
        # Unlisted, or its many short matches would crowd the others out of the list.
        super().__init__(players[0], *players, listed=False, **clocks)
        self.schedule = sorted(permutations(self.players, 2))
        assert self.start().is_success

    def next_match(self):
        return eventually(lambda: self.matches("waiting"), "the tournament's next match")[0]

    def play_next_match(self):
        match = self.next_match()
        self.join_all(match)
        names = [seat["name"] for seat in match["seats"]]
        loser = max(names, key=[*self.players].index)
        # An earlier attempt may have ended the match.
        assert self.table(match).resign(names.index(loser)).status_code in (200, 409)

    def check(self):
        """Checks that it ends with each match made and counted once."""
        eventually(lambda: self.get()["status"] == "finished", "the tournament's end")
        own, logs = split_file(self.download())
        assert audit_tournament(own).over
        seats = [tuple(it["name"] for it in log[0]["command"]["seats"]) for log in logs.values()]
        assert sorted(seats) == self.schedule
        due = dict(zip(self.players, [(4, 0), (2, 0), (0, 0)], strict=True))
        assert self.standings("points", "forfeits") == points_and_forfeits(logs) == due
        return logs.keys()
