"""Idempotency keys: a request creates its match or tournament once, however often it is sent."""

import hashlib
import hmac
import secrets
from typing import Any, NamedTuple

import orjson
from redis import Redis

from doubloon.matches import Match
from doubloon.store import keys
from doubloon.store.log.draft import Reservation

TTL_SECONDS = 24 * 3600


class KeyReusedError(Exception):
    """The key was sent with a different request before."""


class _Stored(NamedTuple):
    match: str
    fingerprint: str
    salt: str
    guests: list[bool]


class IdempotentRequest(NamedTuple):
    key: str
    player: str
    """Different players may use the same key."""
    content: bytes

    def new_match_id(self) -> str:
        """Draws an id in the key's bucket, so that one script can write both on a cluster."""
        return keys.new_match_id_in(keys.bucket_of(self._digest))

    def reserve(self, match: Match, guests: list[bool]) -> tuple[Reservation, list[str | None]]:
        """Returns what to store with the match, and its guests' tokens."""
        stored = _Stored(match.id, self.fingerprint, secrets.token_hex(16), guests)
        value = orjson.dumps(stored._asdict()).decode()
        return Reservation(self.redis_key, value, TTL_SECONDS), self.tokens(stored.salt, guests)

    def reserve_tournament(self, tournament_id: str) -> Reservation:
        value = orjson.dumps([tournament_id, self.fingerprint]).decode()
        return Reservation(self.tournament_key, value, TTL_SECONDS)

    def tokens(self, salt: str, guests: list[bool]) -> list[str | None]:
        """Tokens are derived from the key, so a retry gets them although they are never stored."""
        return [
            self._sign(f"token {salt} {seat}".encode()) if guest else None
            for seat, guest in enumerate(guests)
        ]

    @property
    def redis_key(self) -> str:
        return keys.idempotency(keys.bucket_of(self._digest), self._digest)

    @property
    def tournament_key(self) -> str:
        """It is in the tournaments' slot, so that one script can write both on a cluster."""
        return keys.tournament_idempotency(self._digest)

    @property
    def fingerprint(self) -> str:
        return self._sign(b"request " + self.content)

    @property
    def _digest(self) -> str:
        return hashlib.sha256(f"{self.player} {self.key}".encode()).hexdigest()

    def _sign(self, message: bytes) -> str:
        return hmac.digest(self.key.encode(), message, "sha256")[:20].hex()


class IdempotencyKeys:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def find(self, request: IdempotentRequest) -> tuple[str, list[str | None]] | None:
        """The match id and tokens that the same request got before. Raises KeyReusedError."""
        value: Any = self._redis.get(request.redis_key)
        if not value:
            return None
        stored = _Stored(**orjson.loads(value))
        if stored.fingerprint != request.fingerprint:
            raise KeyReusedError
        return stored.match, request.tokens(stored.salt, stored.guests)

    def find_tournament(self, request: IdempotentRequest) -> str | None:
        """The id that the same request got before. Raises KeyReusedError."""
        value: Any = self._redis.get(request.tournament_key)
        tournament_id, fingerprint = orjson.loads(value) if value else (None, request.fingerprint)
        if fingerprint != request.fingerprint:
            raise KeyReusedError
        return tournament_id
