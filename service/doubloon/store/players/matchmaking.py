"""The queue for rated matches.

One script takes a table's tickets from their line and records them as a pairing, under a match id.
Making that match is a second step, which anybody may take and repeat, so a crash loses no ticket.
The tickets of a player who is absent leave their line and sleep, until the player is back.
"""

import secrets
from collections.abc import Callable
from typing import Any, NamedTuple

import orjson
from redis import Redis, RedisError
from rq.timeouts import JobTimeoutException

from doubloon.games import Json, current_games
from doubloon.matches import commands
from doubloon.matches.chance import SECRET_BYTES
from doubloon.matches.match import DEFAULT_AI_LEVEL
from doubloon.matches.players import player_id
from doubloon.matches.refusals import Code, RefusedError
from doubloon.store import keys
from doubloon.store.indexes.active_matches import count_rated
from doubloon.store.log.event_store import EventStore
from doubloon.store.log.records import Draft, now
from doubloon.store.lua import load_script
from doubloon.store.owners import UNKNOWN, Owner
from doubloon.store.players.presence import PRESENT_MS
from doubloon.store.work.outbox import Work
from doubloon.store.work.set_aside import SetAside

MAX_TICKETS = 1000
SEATED_TICKET_SECONDS = 24 * 60 * 60
FILLS_PER_JOB = 64
_PRESENCE = (keys.PRESENT, keys.ASLEEP)


class Ticket(NamedTuple):
    name: str
    player: str
    game: str
    seats: int
    turn_seconds: int
    fill_after: int | None
    fill_level: str | None
    created_at: int
    match: str | None = None
    address: str = UNKNOWN
    """As an Owner has it."""

    @property
    def place(self) -> str:
        return f"{player_id(self.player)} {self.created_at:013} {self.name}"

    @property
    def table_keys(self) -> list[str]:
        return [keys.line(self.game, self.seats), keys.FILLS, keys.PAIRINGS, *_PRESENCE]

    @property
    def terms(self) -> tuple[str, int, str | None]:
        """Only tickets that agree on these share a table with AIs."""
        return self.game, self.seats, self.fill_level

    def line_arguments(self) -> list[Any]:
        """For the scripts' `join_line`."""
        fill_at = "" if self.fill_after is None else self.created_at + 1000 * self.fill_after
        return [self.place, fill_at, self.seats, keys.new_match_id(), now()]

    @property
    def own_keys(self) -> list[str]:
        player = player_id(self.player)
        seated = keys.seated_ticket(player, self.name)
        return [keys.tickets(player), seated, keys.tickets_from(self.address)]


class Matchmaker:
    def __init__(
        self, redis: Redis, logs: EventStore, notify: Callable[[Work], None], set_aside: SetAside
    ) -> None:
        self._set_aside = set_aside
        self._redis = redis
        self._logs = logs
        self._notify = notify
        self._enter = load_script(redis, "players/lua/add_ticket.lua")
        self._wake = load_script(redis, "players/lua/resume_ticket.lua")
        self._fill = load_script(redis, "players/lua/fill_table.lua")
        self._withdraw = load_script(redis, "players/lua/withdraw_ticket.lua")
        self._seated = load_script(redis, "players/lua/mark_seated.lua")

    def add_ticket(self, ticket: Ticket) -> Ticket:
        """The ticket as it stands now. If the player has one of that name, it is that one."""
        room = MAX_TICKETS - count_rated(self._redis, player_id(ticket.player))
        stored = self._enter(
            [*ticket.table_keys, *ticket.own_keys],
            [ticket.name, _encoded(ticket), room, now() + PRESENT_MS, *ticket.line_arguments()],
        )
        if stored is None:
            raise too_many_tickets()
        held = _decoded(stored)
        self._seat_pairings(only=held.place)
        seated: Any = self._redis.get(held.own_keys[1])
        if not seated and held.fill_after == 0:
            self._notify(Work.PAIR)
        return _decoded(seated) if seated else held

    def waiting_tickets(self, player: str) -> list[Ticket]:
        """Oldest first. A ticket stays among them until its match has been made."""
        stored: Any = self._redis.hvals(keys.tickets(player_id(player)))
        return sorted(map(_decoded, stored), key=lambda ticket: ticket.place)

    def withdraw(self, tickets: list[Ticket]) -> int:
        """The number that were still in their lines."""
        with self._redis.pipeline(transaction=False) as pipeline:
            for it in tickets:
                self._withdraw([*it.table_keys, *it.own_keys[::2]], [it.place, it.name], pipeline)
            return sum(pipeline.execute())

    def has_ticket(self, ticket: Ticket) -> bool:
        """Whether its player has one of that name, waiting or lately seated."""
        waiting, seated, _ = ticket.own_keys
        return bool(self._redis.hexists(waiting, ticket.name) or self._redis.exists(seated))

    def has_due(self) -> bool:
        paired = self._redis.exists(keys.PAIRINGS)
        return bool(paired or self._due(keys.FILLS) or self._due(keys.WAKING))

    def process_due(self) -> None:
        """Wakes tickets, fills the tables that have waited long enough, and makes their matches."""
        for player in self._due(keys.WAKING):
            self._wake_tickets(player)
        due = self._due(keys.FILLS)
        self._fill_tables(due)
        self._seat_pairings()
        if len(due) == FILLS_PER_JOB:
            self._notify(Work.PAIR)

    def _due(self, key: str) -> list[str]:
        due: Any = self._redis.zrangebyscore(key, "-inf", now(), 0, FILLS_PER_JOB)
        return [member.decode() for member in due]

    def _wake_tickets(self, player: str) -> None:
        """If this is cut short, the player's next request starts it again."""
        self._redis.zrem(keys.WAKING, player)
        places: Any = self._redis.zrangebylex(keys.ASLEEP, f"[{player}", f"({player}!")
        with self._redis.pipeline(transaction=False) as pipeline:
            for ticket in filter(None, (self._ticket_at(it.decode()) for it in places)):
                self._wake(ticket.table_keys, ticket.line_arguments(), pipeline)
            pipeline.execute()

    def _fill_tables(self, due: list[str]) -> None:
        """Players sit together if each one's own wait is over, and all asked for the same AIs."""
        waiting = []
        for place in due:
            if ticket := self._ticket_at(place):
                waiting.append(ticket)
            else:
                self._redis.zrem(keys.FILLS, place)
        while waiting:
            first, by_player = waiting[0], dict[str, Ticket]()
            for ticket in waiting:
                if ticket.terms == first.terms and len(by_player) < first.seats:
                    by_player.setdefault(ticket.player, ticket)
            table = by_player.values()
            self._fill(first.table_keys, [now(), keys.new_match_id(), *(it.place for it in table)])
            waiting = [ticket for ticket in waiting if ticket not in table]

    def _ticket_at(self, place: str) -> Ticket | None:
        player, _, name = place.split(" ")
        stored: Any = self._redis.hget(keys.tickets(player), name)
        return _decoded(stored) if stored and _decoded(stored).place == place else None

    def _seat_pairings(self, only: str | None = None) -> None:
        pairings: Any = self._redis.hgetall(keys.PAIRINGS)
        for field, joined in pairings.items():
            match_id, places = field.decode(), joined.decode(errors="replace").split("\n")
            try:
                if only is None or only in places:
                    self._seat(match_id, places)
            except (RedisError, JobTimeoutException):
                raise
            except Exception as error:  # noqa: BLE001
                cause = f"{type(error).__name__}: {error}"
                self._set_aside.add(match_id, f"Its players cannot be seated ({cause}).")

    def _seat(self, match_id: str, places: list[str]) -> None:
        tickets = list(filter(None, map(self._ticket_at, places)))
        # Tickets go only when somebody else has made the match.
        if len(tickets) < len(places):
            return
        self._logs.begin(_first_draft(match_id, tickets))
        self._seated(
            [keys.PAIRINGS, *(key for ticket in tickets for key in ticket.own_keys)],
            [
                match_id,
                SEATED_TICKET_SECONDS,
                *(
                    part
                    for it in tickets
                    for part in (it.name, it.place, _encoded(it._replace(match=match_id)))
                ),
            ],
        )


def too_many_tickets() -> RefusedError:
    detail = (
        f"You have {MAX_TICKETS:,} tickets and live rated matches, the limit tickets_per_player."
    )
    advice = "Finish or withdraw some first."
    return RefusedError(Code.RATE_LIMITED, f"{detail} {advice}", limit="tickets_per_player")


def _first_draft(match_id: str, tickets: list[Ticket]) -> Draft:
    """The match counts as the first ticket's, whose terms are those of the others too."""
    first = tickets[0]
    game, owner = current_games()[first.game], Owner(first.address, player_id(first.player))
    draft = Draft(None, secrets.token_bytes(SECRET_BYTES), owner)
    seats: list[Json] = [commands.holder(ticket.player, "player") for ticket in tickets]
    ai = {"kind": "ai", "level": first.fill_level or DEFAULT_AI_LEVEL}
    seats += [ai] * (first.seats - len(seats))
    secrets.SystemRandom().shuffle(seats)
    options = game.schemas.options.load({})
    draft.execute(
        commands.create(
            match_id,
            game,
            seats,
            options,
            draft.secret,
            rated=True,
            turn_seconds=first.turn_seconds,
        )
    )
    return draft


def _encoded(ticket: Ticket) -> bytes:
    return orjson.dumps(ticket._asdict())


def _decoded(stored: bytes) -> Ticket:
    return Ticket(**orjson.loads(stored))
