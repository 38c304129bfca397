"""Each player's unfinished matches: invitations, matches under way and those awaiting a move."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from redis import Redis

from doubloon.matches import Match
from doubloon.store import keys
from doubloon.store.log.records import SetChange
from doubloon.store.owners import Owner

# Scores in a player's sorted set. When it is the player's turn, the score is the move's deadline.
INVITED, SEATED = 0, 1
MAX_INVITATIONS = 1000
MAX_INVITATIONS_PER_ADDRESS = 500


class ActiveMatches(NamedTuple):
    """The ids of one player's unfinished matches."""

    turns: list[str]
    """The matches that await the player's move, earliest deadline first."""
    live: list[str]
    invitations: list[str]

    @property
    def tag(self) -> str:
        """A short hash that changes whenever `live` or `invitations` does."""
        return hashlib.sha256(repr((self.live, self.invitations)).encode()).hexdigest()[:16]


class PlayerNotification(NamedTuple):
    """Says that a player has a new turn, or that their live matches or invitations have changed."""

    match_id: str | None
    """None if the match is not known: anything may have changed."""
    is_new: bool
    """Whether the match has just become one of the player's."""
    is_turn: bool

    def encode(self, player: str) -> str:
        return f"{player} {self.match_id}{' new' * self.is_new}{' turn' * self.is_turn}"

    @classmethod
    def decode(cls, details: bytes) -> "PlayerNotification":
        match_id, *flags = details.decode(errors="replace").split(" ")
        return cls(match_id or None, "new" in flags, "turn" in flags)


def active_match_changes(before: Match | None, after: Match) -> tuple[list[SetChange], list[str]]:
    """Returns the writes to the affected players' active matches, and their notifications."""
    old_scores, new_scores = _scores(before), _scores(after)
    changes, notifications = [], []
    for player in old_scores | new_scores:
        old, new = old_scores.get(player), new_scores.get(player)
        if old == new:
            continue
        key = keys.active_matches(keys.bucket_of(after.id), player)
        changes.append(SetChange(key, "remove" if new is None else "add", after.id, new or 0))
        # Nobody waits for their own turn to pass.
        if not (new == SEATED and old and old > SEATED):
            is_turn = new is not None and new > SEATED
            notifications.append(PlayerNotification(after.id, old is None, is_turn).encode(player))
    return changes, notifications


def quota_changes(before: Match | None, after: Match, owner: Owner) -> list[SetChange]:
    """Returns the writes to the sets that have limits: rated matches, and invitations."""
    if before and (before.status, before.seats, before.resigned) == (
        after.status,
        after.seats,
        after.resigned,
    ):
        return []
    return SetChange.between(_quota_keys(before, owner), _quota_keys(after, owner), after.id)


def _quota_keys(match: Match | None, owner: Owner) -> set[str]:
    if match is None:
        return set()
    bucket, scores = keys.bucket_of(match.id), _scores(match)
    if match.rated:
        return {keys.active_rated_matches(bucket, player) for player in scores}
    invited = (player for player, score in scores.items() if score == INVITED)
    return {keys.invitations_from(bucket, player, owner.address) for player in invited}


def _scores(match: Match | None) -> dict[str, int]:
    """Returns the match's score in the set of each player who is still in it."""
    if match is None or match.over:
        return {}
    playing = (
        (player, seat) for player, seat in match.players.items() if seat not in match.resigned
    )
    return {player: _score(match, seat) for player, seat in playing}


def _score(match: Match, seat: int) -> int:
    if match.awaits(seat) and match.time_limit:
        return match.time_limit.deadline()
    return INVITED if "reserved" in match.seats[seat] else SEATED


def count_rated(redis: Redis, player: str) -> int:
    """Counts the player's live rated matches.

    Only these count towards a limit, because anybody can invite a player to other matches.
    """
    return _total_size(redis, (keys.active_rated_matches(it, player) for it in keys.BUCKETS))


def count_invitations_from(redis: Redis, player: str, address: str) -> int:
    return _total_size(redis, (keys.invitations_from(it, player, address) for it in keys.BUCKETS))


def _total_size(redis: Redis, sets: Iterable[str]) -> int:
    with redis.pipeline(transaction=False) as pipeline:
        for key in sets:
            pipeline.zcard(key)
        return sum(pipeline.execute())


def read_active_matches(redis: Redis, player: str) -> ActiveMatches:
    with redis.pipeline(transaction=False) as pipeline:
        for bucket in keys.BUCKETS:
            pipeline.zrange(keys.active_matches(bucket, player), 0, -1, withscores=True)
        found = sorted((score, it.decode()) for part in pipeline.execute() for it, score in part)
    return ActiveMatches(
        turns=[match for score, match in found if score > SEATED],
        live=sorted(match for score, match in found if score != INVITED),
        invitations=[match for score, match in found if score == INVITED],
    )
