"""The order in which one worker serves the owners of the work that is due."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple, Self

from doubloon.store.owners import Owner

MAX_REMEMBERED = 10_000


class Candidate(NamedTuple):
    time: str
    """An owner's own matches go by this."""
    match_id: str
    owner: Owner

    @classmethod
    def decode(cls, member: str) -> Self:
        rest, _, match_id = member.rpartition("-")
        return cls(rest.rpartition("-")[2], match_id, Owner.decode(member))

    def encode(self) -> str:
        return f"{self.owner.encode()}-{self.time}-{self.match_id}"


class RoundRobin:
    """Addresses take turns, and so do the players within one, so that more keys gain nothing."""

    def __init__(self) -> None:
        self._turns = count(1)
        self._served: dict[str | Owner, int] = {}

    def choose(self, candidates: Iterable[Candidate], most: int) -> list[str]:
        """The ids of the matches to serve next, in order."""
        if len(self._served) > MAX_REMEMBERED:
            self._served.clear()
        waiting: defaultdict[Owner, list[Candidate]] = defaultdict(list)
        for candidate in sorted(candidates, reverse=True):
            waiting[candidate.owner].append(candidate)
        chosen: list[str] = []
        while waiting and len(chosen) < most:
            owner = min(waiting, key=lambda it: (self._last_served(it), waiting[it][-1]))
            self._served[owner.address] = self._served[owner] = next(self._turns)
            chosen.append(waiting[owner].pop().match_id)
            if not waiting[owner]:
                del waiting[owner]
        return chosen

    def _last_served(self, owner: Owner) -> tuple[int, int]:
        return self._served.get(owner.address, 0), self._served.get(owner, 0)
