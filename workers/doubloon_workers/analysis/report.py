"""The analysis of a whole match, split into parts so that any worker can continue it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from math import ceil, fsum
from typing import NotRequired, TypedDict

from doubloon.games import Json, Move
from doubloon.matches.chance import ai_seed, secret_in_force
from doubloon.matches.entries import Entry
from doubloon.matches.match import apply
from doubloon_workers.analysis.chances import winning_chances
from doubloon_workers.analysis.review import Choose, chance_after, luck

# Only the last entries of a long log are analysed. Earlier ones only get points on the graph.
MAX_ANALYSED_ENTRIES = 1000
MAX_EARLIER_POINTS = 100
ENTRIES_PER_PART = 2
CHOICE_CACHE_SIZE = 2048
COSTLY_MOVES_PER_SEAT = 3
MIN_REPORTED_COST = 0.02
DIGITS = 4


class Note(TypedDict):
    """What the analysis found for one entry."""

    seq: int
    chances: list[float]
    luck: NotRequired[list[float]]
    expert_move: NotRequired[Move]
    """Set, like `chance` and `cost`, only if the expert would have made another move."""
    chance: NotRequired[float]
    cost: NotRequired[float]


class Analysis:
    def __init__(self, log: Sequence[Entry], choose: Choose) -> None:
        """`log` is the complete log of a finished match."""
        self._log = log
        # Cached, because the continuations that are tried for one turn share most of their moves.
        self._choose = lru_cache(CHOICE_CACHE_SIZE)(choose)
        self._matches = list(accumulate(log[1:], apply, initial=apply(None, log[0])))
        self._start = max(0, len(log) - 1 - MAX_ANALYSED_ENTRIES)
        stride = ceil(self._start / MAX_EARLIER_POINTS) or 1
        noted = [*range(0, self._start, stride), *range(self._start, len(log))]
        self._parts = [
            noted[first : first + ENTRIES_PER_PART]
            for first in range(0, len(noted), ENTRIES_PER_PART)
        ]

    @property
    def parts(self) -> range:
        return range(len(self._parts))

    def part(self, number: int) -> list[Note]:
        return [self._note(seq) for seq in self._parts[number]]

    def report(self, parts: Sequence[list[Note]]) -> Json:
        """Builds the report from the results of all parts, given in order."""
        notes = list(chain.from_iterable(parts))
        seats = [self._seat_summary(seat, notes) for seat in range(len(self._matches[-1].seats))]
        by_luck, by_play = (fsum(abs(seat[cause]) for seat in seats) for cause in ("luck", "play"))
        decisions = [entry["seq"] for entry in self._log[1:] if self._is_decision(entry)]
        return {
            "chances": [
                {"seq": note["seq"], "chances": [_rounded(own) for own in note["chances"]]}
                for note in notes
            ],
            "costly_moves": [self._costly_move(note) for note in self._costliest(notes)],
            "seats": seats,
            "luck_share": _rounded(by_luck / (by_luck + by_play or 1)),
            "from_seq": self._start,
            "decisions": len(decisions),
            "reviewed": sum(seq > self._start for seq in decisions),
        }

    def _note(self, seq: int) -> Note:
        note = Note(seq=seq, chances=winning_chances(self._matches[seq]))
        if seq <= self._start:
            return note
        before, entry = self._matches[seq - 1], self._log[seq]
        if entry["draws"]:
            note["luck"] = luck(before, entry, note["chances"])
        if self._is_decision(entry) and before.ai_to_move != "expert":
            # The expert gets the seed that it would have had in this seat.
            seed = ai_seed(secret_in_force(self._log, seq), seq)
            expert_move = self._choose(before.game, before.state, "expert", seed)
            if expert_move != entry["command"]:
                note["expert_move"] = expert_move
                note["chance"] = chance_after(before, entry["command"], self._choose)
                note["cost"] = chance_after(before, expert_move, self._choose) - note["chance"]
        return note

    def _is_decision(self, entry: Entry) -> bool:
        before = self._matches[entry["seq"] - 1]
        return (
            entry["command"]["type"] in before.game.schemas.move.variants
            and entry["seat"] not in before.resigned
            and len(before.game.legal_moves(before.state)) > 1
        )

    def _with_cost(self, seat: int, notes: list[Note]) -> list[Note]:
        return [
            it for it in notes if it.get("cost", 0) > 0 and self._log[it["seq"]]["seat"] == seat
        ]

    def _seat_summary(self, seat: int, notes: list[Note]) -> Json:
        start = _rounded(next(it for it in notes if it["seq"] == self._start)["chances"][seat])
        result = _rounded(notes[-1]["chances"][seat])
        lucky = _rounded(fsum(note["luck"][seat] for note in notes if "luck" in note))
        return {
            "start": start,
            "luck": lucky,
            "play": _rounded(result - start - lucky),
            "result": result,
            "cost": _rounded(fsum(note["cost"] for note in self._with_cost(seat, notes))),
        }

    def _costliest(self, notes: list[Note]) -> list[Note]:
        def by_cost(some: list[Note]) -> list[Note]:
            return sorted(some, key=lambda note: (-_rounded(note["cost"]), note["seq"]))

        seats = range(len(self._matches[-1].seats))
        worst = (by_cost(self._with_cost(seat, notes))[:COSTLY_MOVES_PER_SEAT] for seat in seats)
        return by_cost([it for own in worst for it in own if it["cost"] >= MIN_REPORTED_COST])

    def _costly_move(self, note: Note) -> Json:
        before, entry = self._matches[note["seq"] - 1], self._log[note["seq"]]
        return {
            "seq": entry["seq"],
            "seat": entry["seat"],
            "by": entry["by"],
            "move": entry["command"],
            "label": before.game.describe_move(before.state, entry["command"]),
            "expert_move": note["expert_move"],
            "expert_label": before.game.describe_move(before.state, note["expert_move"]),
            "chance": _rounded(note["chance"]),
            "cost": _rounded(note["cost"]),
        }


def _rounded(number: float) -> float:
    # Adding 0 turns -0.0 into 0.0.
    return round(number, DIGITS) + 0.0
