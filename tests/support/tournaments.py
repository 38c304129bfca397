"""Runs tournaments through the API, and works their standings out from the matches' logs."""

import json
from collections import Counter, defaultdict
from fractions import Fraction

from tests.support.client import ok
from tests.support.players import table_of

PATH = "/v1/tournaments"


class Cup:
    """One tournament, with its organiser and the players who have entered it."""

    def __init__(self, organiser, *players, **terms):
        self.api, self.organiser, self.players = organiser.api, organiser, {}
        terms = {"name": "Cup", "game": "deep-sea", "format": "round-robin", **terms}
        self.created = ok(organiser.post(PATH, **terms))
        self.id = self.created["id"]
        self.path = f"{PATH}/{self.id}"
        for player in players:
            ok(self.enter(player))

    def enter(self, player):
        self.players[player.name] = player
        return player.post(f"{self.path}/entries")

    def start(self):
        return self.organiser.post(f"{self.path}/start")

    def get(self, route="", **query):
        return ok(self.api.get(self.path + route, params=query))

    def standings(self, *columns):
        rows = self.get("/standings")["standings"]
        return {it["name"]: tuple(it[column] for column in columns) for it in rows}

    def matches(self, *statuses):
        found = self.get("/matches")["matches"]
        return [it for it in found if not statuses or it["status"] in statuses]

    def table(self, match):
        return table_of(match["id"], *self.players.values())

    def join_all(self, match, absent=()):
        for seat in match["seats"]:
            if seat.get("reserved") and seat["name"] not in absent:
                ok(self.players[seat["name"]].post(f"/v1/matches/{match['id']}/join"))

    def play_round_of_matches(self, best_first):
        """Everybody joins each waiting match, and all but its best player resign, worst first."""
        for match in self.matches("waiting"):
            self.join_all(match)
            names = [seat["name"] for seat in match["seats"]]
            for name in sorted(names, key=best_first.index)[:0:-1]:
                ok(self.table(match).resign(names.index(name)))

    def play_out(self, work, best_first=None):
        work()
        while self.get()["status"] == "running":
            assert self.matches("waiting"), "the tournament has stalled"
            self.play_round_of_matches(best_first or [*self.players])
            work()

    def download(self):
        reply = self.api.get(f"{self.path}/logs")
        assert reply.status_code == 200, reply.text
        return reply.content

    def log(self):
        return split_file(self.download())[0]


def split_file(content):
    """The tournament's own entries, and each match's log by its id."""
    own, logs = [], {}
    for entry in map(json.loads, content.splitlines()):
        if "record" in entry:
            own.append(entry)
        elif entry["seq"] == 0:
            log = logs[entry["command"]["match"]] = [entry]
        else:
            log.append(entry)
    return own, logs


def points_and_forfeits(logs):
    """By name, from the matches' events alone, with none of the server's code."""
    points, forfeits = defaultdict(Fraction), Counter()
    for log in logs.values():
        names = [it.get("name") or f"ai:{it['level']}" for it in log[0]["command"]["seats"]]
        events = [event for entry in log for event in entry["events"]]
        forfeited = {it["seat"] for it in events if it.get("forfeit")}
        for seat, name in enumerate(names):
            forfeits[name] += seat in forfeited
            if seat not in forfeited:
                ranks = events[-1]["result"]["ranks"]
                beaten = sum(it > ranks[seat] for it in ranks)
                tied = ranks.count(ranks[seat]) - 1
                points[name] += (beaten + Fraction(tied, 2)) / (len(names) - 1)
    return {name: (float(points[name]), count) for name, count in forfeits.items()}
