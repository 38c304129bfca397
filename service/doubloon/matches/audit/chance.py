"""The `chance` check: every draw follows from a committed secret and a player's nonce."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from doubloon.matches.audit.chain import is_hash
from doubloon.matches.audit.report import FaultError
from doubloon.matches.chance import CommittedChance, commitment
from doubloon.matches.command_schemas import LOGGED_COMMAND
from doubloon.matches.entries import Entry, ends_match

# The events that replace the secret, and where each reveals the old one.
_OLD_SECRET_FIELDS = {"match_forked": "parent_secret", "match_reseeded": "previous_secret"}


class _EntryDraws(NamedTuple):
    position: int
    seq: int
    nonce: str
    draws: list[list[int]]


class ChanceCheck:
    """Collects draws, and verifies them when a fork, a reseed or the ending reveals their secret.

    A later entry can therefore expose an earlier fault, so this check continues after a fault.
    """

    def __init__(self) -> None:
        self.settled = False
        self._commitment: Any = None
        self._committed_at = 0
        self._nonce = ""
        self._unverified: list[_EntryDraws] = []

    def add(self, seq: int, entry: Entry) -> Iterator[FaultError]:
        from_a_mover = (
            entry["by"] == "player" and entry["command"]["type"] not in LOGGED_COMMAND.variants
        )
        if entry["nonce"] != self._nonce and not from_a_mover:
            yield FaultError(
                f"Its nonce is {entry['nonce']!r}, where it must repeat {self._nonce!r}: "
                "only a player's move may change the nonce."
            )
        self._nonce = entry["nonce"]
        self.settled = False

        first = entry["events"][0]
        old_secret_field = _OLD_SECRET_FIELDS.get(first["type"])
        if old_secret_field:
            yield from self.reveal(first.get(old_secret_field))
        if seq == 0 or old_secret_field:
            self._commitment, self._committed_at = first.get("commitment"), seq
        if entry["draws"]:
            self._unverified.append(_EntryDraws(seq, entry["seq"], entry["nonce"], entry["draws"]))
        if ends_match(entry):
            yield from self.reveal(entry["events"][-1].get("secret"))
            self.settled = True

    def reveal(self, shown: Any) -> Iterator[FaultError]:
        """Checks the unverified draws against a secret in hex."""
        unverified, self._unverified = self._unverified, []
        if not is_hash(shown):
            yield FaultError("It shows no secret of 64 hex digits.")
            return
        secret = bytes.fromhex(shown)
        if commitment(secret) != self._commitment:
            yield FaultError(f"The secret is not the one that entry {self._committed_at} promised.")
            return
        for drawn in unverified:
            chance = CommittedChance(secret, drawn.seq, drawn.nonce)
            for number, (k, value) in enumerate(drawn.draws):
                expected = chance.draw(k) if k > 0 else "nothing"
                if value != expected:
                    detail = (
                        f"Its draw {number} is {value} of {k}, but the secret gives {expected}."
                    )
                    yield FaultError(detail, drawn.position)
                    return
