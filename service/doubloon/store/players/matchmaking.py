"""The matchmaking queue for rated matches.

Tickets wait in a line for their game and number of seats. One script takes enough tickets for a
match out of their line, and records them as a pairing under a new match id. Creating that match is
a second step, which any process may take or repeat, so a crash loses no ticket.

An absent player's tickets are suspended: they leave their line until the player returns.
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
from doubloon.store.log.draft import Draft
from doubloon.store.log.event_store import EventStore
from doubloon.store.log.records import now
from doubloon.store.lua import load_script
from doubloon.store.owners import UNKNOWN, Owner
from doubloon.store.players.presence import PRESENT_MS
from doubloon.store.work.outbox import Work
from doubloon.store.work.set_aside import SetAside

MAX_TICKETS = 1000
SEATED_TICKET_SECONDS = 24 * 60 * 60
MAX_DUE_PER_JOB = 64


class _TicketKeys(NamedTuple):
    of_player: str
    seated: str
    of_address: str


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
    """The hash of the address that it came from, as in Owner."""

    @property
    def member(self) -> str:
        """The string that stands for this ticket in the queue's sorted sets."""
        return f"{player_id(self.player)} {self.created_at:013} {self.name}"

    @property
    def queue_keys(self) -> list[str]:
        """The KEYS of lua/queue.lua."""
        line = keys.queue_line(self.game, self.seats)
        return [line, keys.FILL_TIMES, keys.PAIRINGS, keys.PRESENT, keys.SUSPENDED]

    @property
    def terms(self) -> tuple[str, int, str | None]:
        """Tickets can share a match that is filled with AIs only if they agree on these."""
        return self.game, self.seats, self.fill_level

    def line_arguments(self) -> list[Any]:
        """Returns the arguments of `join_line` in lua/queue.lua."""
        fill_at = "" if self.fill_after is None else self.created_at + 1000 * self.fill_after
        return [self.member, fill_at, self.seats, keys.new_match_id(), now()]

    @property
    def own_keys(self) -> _TicketKeys:
        player = player_id(self.player)
        seated = keys.seated_ticket(player, self.name)
        return _TicketKeys(keys.tickets(player), seated, keys.tickets_from(self.address))


class Matchmaker:
    def __init__(
        self, redis: Redis, events: EventStore, notify: Callable[[Work], None], set_aside: SetAside
    ) -> None:
        self._set_aside = set_aside
        self._redis = redis
        self._events = events
        self._notify = notify
        self._add_ticket = load_script(redis, "players/lua/add_ticket.lua")
        self._resume_ticket = load_script(redis, "players/lua/resume_ticket.lua")
        self._fill_table = load_script(redis, "players/lua/fill_table.lua")
        self._withdraw_ticket = load_script(redis, "players/lua/withdraw_ticket.lua")
        self._mark_seated = load_script(redis, "players/lua/mark_seated.lua")

    def add_ticket(self, ticket: Ticket) -> Ticket:
        """Returns the ticket as stored. If the player has one of that name, nothing is added."""
        room = MAX_TICKETS - count_rated(self._redis, player_id(ticket.player))
        stored = self._add_ticket(
            [*ticket.queue_keys, *ticket.own_keys],
            [ticket.name, _encode(ticket), room, now() + PRESENT_MS, *ticket.line_arguments()],
        )
        if stored is None:
            raise too_many_tickets()
        current = _decode(stored)
        self._seat_pairings(only=current.member)
        seated: Any = self._redis.get(current.own_keys.seated)
        if not seated and current.fill_after == 0:
            self._notify(Work.PAIR)
        return _decode(seated) if seated else current

    def waiting_tickets(self, player: str) -> list[Ticket]:
        """Returns the player's tickets whose matches have not been created yet, oldest first."""
        stored: Any = self._redis.hvals(keys.tickets(player_id(player)))
        return sorted(map(_decode, stored), key=lambda ticket: ticket.member)

    def withdraw(self, tickets: list[Ticket]) -> int:
        """Withdraws the tickets that are not paired yet, and returns how many those were."""
        with self._redis.pipeline(transaction=False) as pipeline:
            for it in tickets:
                script_keys = [*it.queue_keys, it.own_keys.of_player, it.own_keys.of_address]
                self._withdraw_ticket(script_keys, [it.member, it.name], pipeline)
            return sum(pipeline.execute())

    def has_ticket(self, ticket: Ticket) -> bool:
        """Returns whether the player has a ticket of that name, waiting or recently seated."""
        waiting, seated, _ = ticket.own_keys
        return bool(self._redis.hexists(waiting, ticket.name) or self._redis.exists(seated))

    def has_due(self) -> bool:
        paired = self._redis.exists(keys.PAIRINGS)
        return bool(paired or self._due(keys.FILL_TIMES) or self._due(keys.RESUMING))

    def process_due(self) -> None:
        """Resumes tickets, pairs those whose wait is over with AIs, and creates the matches."""
        for player in self._due(keys.RESUMING):
            self._resume_tickets(player)
        due = self._due(keys.FILL_TIMES)
        self._fill_tables(due)
        self._seat_pairings()
        if len(due) == MAX_DUE_PER_JOB:
            self._notify(Work.PAIR)

    def _due(self, key: str) -> list[str]:
        due: Any = self._redis.zrangebyscore(key, "-inf", now(), 0, MAX_DUE_PER_JOB)
        return [member.decode() for member in due]

    def _resume_tickets(self, player: str) -> None:
        """If this is interrupted, the player's next request schedules it again."""
        self._redis.zrem(keys.RESUMING, player)
        members: Any = self._redis.zrangebylex(keys.SUSPENDED, f"[{player}", f"({player}!")
        with self._redis.pipeline(transaction=False) as pipeline:
            for ticket in filter(None, (self._find_ticket(it.decode()) for it in members)):
                self._resume_ticket(ticket.queue_keys, ticket.line_arguments(), pipeline)
            pipeline.execute()

    def _fill_tables(self, due: list[str]) -> None:
        """Pairs tickets whose `fill_after` has passed. Those with the same terms share a match."""
        waiting = []
        for member in due:
            if ticket := self._find_ticket(member):
                waiting.append(ticket)
            else:
                self._redis.zrem(keys.FILL_TIMES, member)
        while waiting:
            first, by_player = waiting[0], dict[str, Ticket]()
            for ticket in waiting:
                if ticket.terms == first.terms and len(by_player) < first.seats:
                    by_player.setdefault(ticket.player, ticket)
            table = by_player.values()
            self._fill_table(
                first.queue_keys, [now(), keys.new_match_id(), *(it.member for it in table)]
            )
            waiting = [ticket for ticket in waiting if ticket not in table]

    def _find_ticket(self, member: str) -> Ticket | None:
        player, _, name = member.split(" ")
        stored: Any = self._redis.hget(keys.tickets(player), name)
        return _decode(stored) if stored and _decode(stored).member == member else None

    def _seat_pairings(self, only: str | None = None) -> None:
        pairings: Any = self._redis.hgetall(keys.PAIRINGS)
        for field, joined in pairings.items():
            match_id, members = field.decode(), joined.decode(errors="replace").split("\n")
            try:
                if only is None or only in members:
                    self._seat(match_id, members)
            except (RedisError, JobTimeoutException):
                raise
            except Exception as error:  # noqa: BLE001
                cause = f"{type(error).__name__}: {error}"
                self._set_aside.add(match_id, f"Its players cannot be seated ({cause}).")

    def _seat(self, match_id: str, members: list[str]) -> None:
        tickets = list(filter(None, map(self._find_ticket, members)))
        # A paired ticket is gone only if another process has already created the match.
        if len(tickets) < len(members):
            return
        self._events.create(_draft_match(match_id, tickets))
        self._mark_seated(
            [keys.PAIRINGS, *(key for ticket in tickets for key in ticket.own_keys)],
            [
                match_id,
                SEATED_TICKET_SECONDS,
                *(
                    part
                    for it in tickets
                    for part in (it.name, it.member, _encode(it._replace(match=match_id)))
                ),
            ],
        )


def too_many_tickets() -> RefusedError:
    detail = (
        f"You have {MAX_TICKETS:,} tickets and live rated matches, the limit tickets_per_player."
    )
    advice = "Finish or withdraw some first."
    return RefusedError(Code.RATE_LIMITED, f"{detail} {advice}", limit="tickets_per_player")


def _draft_match(match_id: str, tickets: list[Ticket]) -> Draft:
    """Drafts the match. The first ticket gives it its owner and its terms."""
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


def _encode(ticket: Ticket) -> bytes:
    return orjson.dumps(ticket._asdict())


def _decode(stored: bytes) -> Ticket:
    return Ticket(**orjson.loads(stored))
