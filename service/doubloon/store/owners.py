"""Who asked for a match or an analysis. Workers and memory are shared out between owners."""

import hashlib
from typing import NamedTuple, Self

from doubloon.matches.players import player_id

UNKNOWN = "0"


class Owner(NamedTuple):
    """Hashes, so that both are safe in a key. A match that was imported has neither."""

    address: str = UNKNOWN
    player: str = UNKNOWN

    @classmethod
    def of(cls, address: str, player: str | None) -> Self:
        hashed = hashlib.sha256(address.encode(errors="replace")).hexdigest()[:16]
        return cls(hashed, player_id(player) if player else UNKNOWN)

    @classmethod
    def decode(cls, stored: str) -> Self:
        return cls(*stored.split("-")[:2])

    def encode(self) -> str:
        return f"{self.address}-{self.player}"


NOBODY = Owner()
