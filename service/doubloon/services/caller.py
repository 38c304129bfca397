"""Who sends a request: the holder of a seat's token, or a player with their key."""

from functools import cached_property

from doubloon.games import AnyGame
from doubloon.matches.players import player_id
from doubloon.matches.refusals import Code, RefusedError
from doubloon.redisclient.group_commit import Steps
from doubloon.store.log.records import Record
from doubloon.store.store import Store

NO_CREDENTIALS = "Send your seat's token or your key as `Authorization: Bearer TOKEN`."
WRONG_TOKEN = "This token is for no seat of this match, and is no player's key."
WRONG_KEY = "Send a player's key as `Authorization: Bearer KEY`. POST /v1/players makes one."
UNKNOWN_KEY = f"This is no player's key, or it was replaced. {WRONG_KEY}"


class Caller:
    """For one request, in which a key is looked up once at most."""

    def __init__(self, store: Store, credential: str | None) -> None:
        self._logs = store.events
        self._players = store.players
        self._presence = store.presence
        self.credential = credential
        self.known_player: str | None = None
        """`player` if the request has needed it, so that a seat's token costs no lookup."""

    @cached_property
    def player(self) -> str | None:
        name = self._players.name_for(self.credential) if self.credential else None
        if name:
            self.known_player = name
            self._presence.mark_present(name)
        return name

    def as_player(self) -> str:
        if self.player is None:
            raise RefusedError(Code.UNAUTHORIZED, UNKNOWN_KEY if self.credential else WRONG_KEY)
        return self.player

    def check_again(self) -> None:
        """After a wait. This is no sign that the player is still there."""
        if not self._players.name_for(self.credential or ""):
            raise RefusedError(Code.UNAUTHORIZED, UNKNOWN_KEY)

    def seat_in(self, match_id: str) -> tuple[AnyGame, int]:
        """The match's game and the caller's seat. Neither ever changes, so the cache may answer."""
        return self._logs.trips.run(self.finding_seat(match_id))

    def finding_seat(self, match_id: str) -> Steps[tuple[AnyGame, int]]:
        record = self._logs.cached(match_id)
        seat = self.seat_or_none(record) if record else None
        if record is None or seat is None:
            record = yield from self._logs.loading(match_id)
            seat = self.seat_or_spectator(record)
        if seat is not None:
            return record.match.game, seat
        if record.archived and self.credential and self.player is None:
            # It may well be a token of the match, which has forgotten them.
            raise RefusedError(Code.MATCH_OVER, f"The match is over: it was {record.match.status}.")
        if self.player is None:
            raise RefusedError(Code.UNAUTHORIZED, NO_CREDENTIALS)
        raise no_seat(self.player)

    def seat_or_spectator(self, record: Record) -> int | None:
        """Credentials may be left out here, but not be wrong."""
        seat = self.seat_or_none(record)
        # An archived match has lost its tokens, and so cannot tell a wrong one.
        if seat is None and self.credential is not None and not (self.player or record.archived):
            raise RefusedError(Code.UNAUTHORIZED, WRONG_TOKEN)
        return seat

    def seat_or_none(self, record: Record) -> int | None:
        if not self.credential:
            return None
        if (seat := record.seat_of(self.credential)) is not None:
            return seat
        if self.player is not None:
            return record.match.players.get(player_id(self.player))
        for account in filter(None, map(self._players.find, record.match.player_names)):
            if (seat := record.seat_of(self.credential, account.key_hash)) is not None:
                return seat
        return None


def no_seat(player: str) -> RefusedError:
    return RefusedError(Code.FORBIDDEN, f"{player} has no seat in this match.")
