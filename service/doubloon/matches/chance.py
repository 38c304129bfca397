"""Verifiable randomness: every draw is derived from a secret whose hash is in the first entry."""

import hashlib
import hmac
from collections.abc import Sequence

from doubloon.matches.entries import Entry

SECRET_BYTES = 32


class CommittedChance:
    """The draws of one entry, each recorded as [k, value]."""

    def __init__(self, secret: bytes, seq: int, nonce: str) -> None:
        self._secret = secret
        self._seq = seq
        self._nonce = nonce
        self.draws: list[list[int]] = []

    def draw(self, k: int) -> int:
        value = _hmac_number(self._secret, f"{self._seq}:{len(self.draws)}:{self._nonce}") % k
        self.draws.append([k, value])
        return value


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def secret_from_seed(seed: str) -> bytes:
    return hashlib.sha256(seed.encode()).digest()


def secret_in_force(log: Sequence[Entry], seq: int) -> bytes:
    """The secret from which entry `seq` of an ended log drew. Forks and reseeds replace it."""
    for entry in log[seq + 1 :]:
        if entry["command"]["type"] == "fork":
            return bytes.fromhex(entry["events"][0]["parent_secret"])
        if entry["command"]["type"] == "reseed":
            return bytes.fromhex(entry["events"][0]["previous_secret"])
    return bytes.fromhex(log[-1]["events"][-1]["secret"])


def ai_seed(secret: bytes, seq: int) -> int:
    """The seed for the AI that chooses entry `seq`. It reveals nothing about any draw."""
    return _hmac_number(secret, f"ai:{seq}")


def _hmac_number(secret: bytes, message: str) -> int:
    return int.from_bytes(hmac.digest(secret, message.encode(), "sha256"), "big")
