"""Requests that create a match once, however often they are sent."""

import hashlib
import hmac
import secrets
from typing import Any, NamedTuple

import orjson
from redis import Redis

from doubloon.matches import Match
from doubloon.store import keys
from doubloon.store.log.records import Reservation

KEPT_SECONDS = 24 * 3600


class KeyReusedError(Exception):
    """The key came with another request before."""


class IdempotentRequest(NamedTuple):
    key: str
    player: str
    """Each player's keys are their own."""
    content: bytes

    def new_match_id(self) -> str:
        """In the key's own bucket, so that one script writes both."""
        while keys.bucket_of(match_id := keys.new_match_id()) != self._bucket:
            pass
        return match_id

    def reserve(self, match: Match, guests: list[bool]) -> tuple[Reservation, list[str | None]]:
        """What to store with the match, and its tokens. Those are not stored, but derived."""
        made = _Made(match.id, self._fingerprint, secrets.token_hex(16), guests)
        value = orjson.dumps(made._asdict()).decode()
        return Reservation(self._stored_under, value, KEPT_SECONDS), self._tokens(made)

    def made_before(self, redis: Redis) -> tuple[str, list[str | None]] | None:
        """The match's id and tokens. Raises KeyReusedError."""
        stored: Any = redis.get(self._stored_under)
        if not stored:
            return None
        made = _Made(**orjson.loads(stored))
        if made.fingerprint != self._fingerprint:
            raise KeyReusedError
        return made.match, self._tokens(made)

    @property
    def _digest(self) -> str:
        return hashlib.sha256(f"{self.player} {self.key}".encode()).hexdigest()

    @property
    def _bucket(self) -> int:
        return keys.bucket_of(self._digest)

    @property
    def _stored_under(self) -> str:
        return keys.idempotency(self._bucket, self._digest)

    @property
    def _fingerprint(self) -> str:
        return self._signed(b"request " + self.content)

    def _tokens(self, made: "_Made") -> list[str | None]:
        return [
            self._signed(f"token {made.salt} {seat}".encode()) if guest else None
            for seat, guest in enumerate(made.guests)
        ]

    def _signed(self, message: bytes) -> str:
        return hmac.digest(self.key.encode(), message, "sha256")[:20].hex()


class _Made(NamedTuple):
    match: str
    fingerprint: str
    salt: str
    guests: list[bool]
