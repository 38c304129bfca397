"""Authentication: finds the seat or the player that a request's credential belongs to."""

import hmac
import secrets
from functools import cached_property
from typing import NamedTuple

from doubloon.games import AnyGame
from doubloon.matches.players import player_id
from doubloon.matches.refusals import Code, RefusedError
from doubloon.store import Store
from doubloon.store.log.records import Record, token_field

NO_CREDENTIALS = "Send your seat's token or your key as `Authorization: Bearer TOKEN`."
WRONG_TOKEN = "This token is for no seat of this match, and is no player's key."
WRONG_KEY = "Send a player's key as `Authorization: Bearer KEY`. POST /v1/players makes one."
UNKNOWN_KEY = f"This is no player's key, or it was replaced. {WRONG_KEY}"


class Seat(NamedTuple):
    """A seat that the caller is known to hold."""

    match_id: str
    game: AnyGame
    number: int


class Caller:
    """The sender of one request. Their key is looked up once at most."""

    def __init__(self, store: Store, credential: str | None) -> None:
        self._store = store
        self.credential = credential
        self.known_player: str | None = None
        """`player` if it has been looked up already. Reading this never asks the store."""
        self.key_hash: str | None = None
        """Once `find_seat` has found a player's seat, the hash of that player's key."""

    @cached_property
    def player(self) -> str | None:
        """The name of the player whose key was sent. They now count as present in the queue."""
        name = self._store.players.name_for(self.credential) if self.credential else None
        if name:
            self.known_player = name
            self._store.presence.mark_present(name)
        return name

    def require_player(self) -> str:
        if self.player is None:
            raise RefusedError(Code.UNAUTHORIZED, UNKNOWN_KEY if self.credential else WRONG_KEY)
        return self.player

    def recheck_key(self) -> None:
        """Raises if the key was replaced during a long poll. This does not count as presence."""
        if not self._store.players.name_for(self.credential or ""):
            raise RefusedError(Code.UNAUTHORIZED, UNKNOWN_KEY)

    def require_seat(self, match_id: str) -> Seat:
        """A seat never changes hands, so a cached match is enough if it shows the caller's seat."""
        record = self._store.events.cache.get(match_id)
        seat = self.find_seat(record) if record else None
        if record is None or seat is None:
            record = self._store.events.load(match_id)
            seat = self.seat_or_spectator(record)
        if seat is not None:
            return Seat(match_id, record.match.game, seat)
        if record.archived and self.credential and self.player is None:
            # The archive keeps no tokens, so this one may well have been valid.
            raise RefusedError(Code.MATCH_OVER, f"The match is over: it was {record.match.status}.")
        if self.player is None:
            raise RefusedError(Code.UNAUTHORIZED, NO_CREDENTIALS)
        raise no_seat(self.player)

    def seat_or_spectator(self, record: Record) -> int | None:
        """The caller's seat, or None for a spectator. A wrong credential is refused."""
        seat = self.find_seat(record)
        # The archive keeps no tokens, so it cannot tell a wrong one.
        if seat is None and self.credential is not None and not (self.player or record.archived):
            raise RefusedError(Code.UNAUTHORIZED, WRONG_TOKEN)
        return seat

    def find_seat(self, record: Record) -> int | None:
        """Tries the credential as a guest's token, a player's key, and a player's seat token."""
        # A data set's players are another server's, whatever their names.
        if not self.credential or record.foreign:
            return None
        if (seat := record.seat_of(self.credential)) is not None:
            return seat
        if self.player is not None:
            self.key_hash = token_field(self.credential)
            return record.match.players.get(player_id(self.player))
        for account in filter(None, map(self._store.players.find, record.match.player_names)):
            if (seat := record.seat_of(self.credential, account.key_hash)) is not None:
                self.key_hash = account.key_hash
                return seat
        return None


def new_token() -> str:
    return secrets.token_hex(20)


def derived_token(credential: str, match_id: str) -> str:
    """The same for each call, so that a request which is sent again gets the same token."""
    return hmac.digest(credential.encode(), match_id.encode(), "sha256")[:20].hex()


def no_seat(player: str) -> RefusedError:
    return RefusedError(Code.FORBIDDEN, f"{player} has no seat in this match.")
