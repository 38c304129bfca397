"""An owner is whoever asked for a match or an analysis. Owners share workers and memory fairly."""

import hashlib
from typing import NamedTuple, Self

from doubloon.matches.players import player_id

UNKNOWN = "0"


class Owner(NamedTuple):
    """The hashes of an address and of a player's name. An imported match has neither."""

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
