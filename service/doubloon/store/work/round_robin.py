"""The order in which one worker serves the owners of the work that is due."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple, Self

from doubloon.store.owners import Owner

MAX_REMEMBERED_OWNERS = 10_000


class Candidate(NamedTuple):
    """A match whose work is due, as a member of the outbox's index by owner."""

    time: str
    """Orders the matches of one owner."""
    match_id: str
    owner: Owner

    @classmethod
    def decode(cls, member: str) -> Self:
        rest, _, match_id = member.rpartition("-")
        return cls(rest.rpartition("-")[2], match_id, Owner.decode(member))

    def encode(self) -> str:
        return f"{self.owner.encode()}-{self.time}-{self.match_id}"


class RoundRobin:
    """Addresses take turns, and so do the players at one address.

    Registering more players therefore gains an address nothing.
    """

    def __init__(self) -> None:
        self._turns = count(1)
        self._last_turn: dict[str | Owner, int] = {}

    def choose(self, candidates: Iterable[Candidate], limit: int) -> list[str]:
        """Returns the ids of up to `limit` matches, in the order in which to serve them."""
        if len(self._last_turn) > MAX_REMEMBERED_OWNERS:
            self._last_turn.clear()
        waiting: defaultdict[Owner, list[Candidate]] = defaultdict(list)
        for candidate in sorted(candidates, reverse=True):
            waiting[candidate.owner].append(candidate)
        chosen: list[str] = []
        while waiting and len(chosen) < limit:
            owner = min(waiting, key=lambda it: (self._last_turns(it), waiting[it][-1]))
            self._last_turn[owner.address] = self._last_turn[owner] = next(self._turns)
            chosen.append(waiting[owner].pop().match_id)
            if not waiting[owner]:
                del waiting[owner]
        return chosen

    def _last_turns(self, owner: Owner) -> tuple[int, int]:
        return self._last_turn.get(owner.address, 0), self._last_turn.get(owner, 0)
