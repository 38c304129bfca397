"""A verifier written from docs/tournament-format.md, with none of the server's code.

It checks the chain, the ids, the pairings, the results and the standings of a finished tournament.
"""

import base64
import hashlib
import json
from fractions import Fraction
from itertools import combinations, count

from tests.support.tournaments import split_file


class Verifier:
    def __init__(self, content):
        own, self.logs = split_file(content)
        self.terms, self.seats = own[0], own[0]["seats"]
        self.results, self.byes, self.withdrawn, self.due, self.live = [], [], set(), [], {}
        self.entrants, self.round, prev = [], 0, "0" * 64
        for seq, entry in enumerate(own):
            hashed = {key: value for key, value in entry.items() if key != "hash"}
            text = json.dumps(hashed, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
            assert (entry["seq"], entry["prev"]) == (seq, prev)
            assert (prev := entry["hash"]) == hashlib.sha256(text.encode()).hexdigest()
            getattr(self, f"on_{entry['type']}", lambda _: None)(entry)
        assert (own[-1]["type"], self.logs) == ("finished", {})

    def on_started(self, entry):
        self.entrants, self.rounds = entry["entrants"], entry["rounds"]
        logarithm = next(it for it in count() if 2**it >= len(self.entrants))
        default = logarithm if self.terms["format"] == "swiss" else 1
        assert self.rounds == (self.terms["rounds"] or default)

    def on_withdrew(self, entry):
        self.withdrawn |= {entry["name"]} & {*self.entrants}

    def on_paired(self, entry):
        self.round += 1
        assert not (self.due)
        assert not (self.live)
        active = [it for it in self.entrants if it not in self.withdrawn]
        ranked = sorted(active, key=lambda it: -self.points(it))
        if self.terms["format"] == "round-robin":
            pairing = [*map(list, combinations(active, self.seats))], []
        else:
            pairing = self.pair_twos(ranked) if self.seats == 2 else self.pair_more(ranked)
        assert (entry["round"], entry["tables"], entry["byes"]) == (self.round, *pairing)
        self.byes += entry["byes"]
        self.due = [it[n:] + it[:n] for it in entry["tables"] for n in range(self.seats)]

    def on_invited(self, entry):
        digest = hashlib.sha256(f"{entry['prev']}:{entry['at']}".encode()).digest()
        assert entry["match"] == base64.b32encode(digest[:15]).decode().lower()
        self.due.remove(entry["seats"])
        self.live[entry["match"]] = entry["seats"]

    def on_annulled(self, entry):
        self.due.append(self.live.pop(entry["match"]))

    def on_result(self, entry):
        names, log = self.live.pop(entry["match"]), self.logs.pop(entry["match"])
        assert names == [it.get("name") or f"ai:{it['level']}" for it in log[0]["command"]["seats"]]
        events = [event for it in log for event in it["events"]]
        out = sorted(it["seat"] for it in events if it.get("forfeit"))
        aborted = [1 + (self.seats - len(out)) * (it in out) for it in range(self.seats)]
        ranks = events[-1].get("result", {"ranks": aborted})["ranks"]
        assert (entry["ranks"], entry["forfeited"]) == (ranks, out)
        assert entry["match_hash"] == log[-1]["hash"]
        self.results.append({it: (ranks[seat], seat in out) for seat, it in enumerate(names)})

    def on_finished(self, entry):
        assert not (self.due)
        assert not (self.live)
        assert self.round == self.rounds or len({*self.entrants} - self.withdrawn) < self.seats
        rows = [*map(self.row, self.entrants)]
        order = ("points", "buchholz", "sonneborn_berger", "wins")
        keys = [[*(Fraction(row[it]) for it in order), -row["forfeits"]] for row in rows]
        for row, key in zip(rows, keys, strict=True):
            row["rank"] = 1 + sum(other > key for other in keys)
        assert entry["standings"] == sorted(rows, key=lambda row: row["rank"])

    def takings(self, name):
        """Yields each rival in each match, and the points taken from them."""
        for result in (it for it in self.results if name in it):
            own, forfeited = result[name]
            for rival, (rank, _) in result.items():
                share = 0 if forfeited or own > rank else 1 if own < rank else Fraction(1, 2)
                if rival != name:
                    yield rival, Fraction(share) / (self.seats - 1)

    def points(self, name):
        is_absent = all(it[name][1] for it in self.results if name in it)
        byes = Fraction(0 if is_absent else self.byes.count(name) * self.seats, 2)
        return byes + sum(taken for _, taken in self.takings(name))

    def row(self, name):
        own = [it[name] for it in self.results if name in it]
        rivals = [(self.points(rival), taken) for rival, taken in self.takings(name)]
        return {
            "name": name,
            "points": str(self.points(name)),
            "matches": len(own),
            "wins": own.count((1, False)),
            "forfeits": sum(forfeited for _, forfeited in own),
            "byes": self.byes.count(name),
            "buchholz": str(sum(points / (self.seats - 1) for points, _ in rivals)),
            "sonneborn_berger": str(sum(points * taken for points, taken in rivals)),
            "withdrawn": name in self.withdrawn,
        }

    def met(self, table):
        pairs = combinations(table, 2)
        return sum(one in it and other in it for one, other in pairs for it in self.results)

    def seatings(self, names):
        """Yields every way to seat these names, in the order of the search."""
        if not names:
            yield []
        for others in combinations(names[1:], self.seats - 1):
            rest = [it for it in names[1:] if it not in others]
            yield from ([[names[0], *others], *tables] for tables in self.seatings(rest))

    def pair_twos(self, ranked):
        def cost(pairs):
            byes = sum(self.byes.count(one) for one, other in pairs if other is None)
            return byes, sum(map(self.met, pairs))

        best = min(self.seatings(ranked + [None] * (len(ranked) % 2)), key=cost)
        return [it for it in best if it[1]], [one for one, other in best if other is None]

    def pair_more(self, ranked):
        last_first = ranked[::-1]
        byes = sorted(last_first, key=self.byes.count)[: len(ranked) % self.seats]
        left = [it for it in ranked if it not in byes]
        for tables in self.seatings(left):
            if not any(map(self.met, tables)):
                return tables, byes
        tables = []
        while left:
            if not tables or len(tables[-1]) == self.seats:
                tables.append([])
            tables[-1].append(min(left, key=lambda it: self.met([*tables[-1], it])))
            left.remove(tables[-1][-1])
        return tables, byes
