"""Creating a match, from nothing or as a fork of a finished one."""

import secrets
from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import orjson

from doubloon.games import AnyGame, Json
from doubloon.games.registry import versions_of
from doubloon.limits.rates import Rate
from doubloon.matches import Match, Status, commands, replay
from doubloon.matches.chance import SECRET_BYTES, secret_from_seed, secret_in_force
from doubloon.matches.clocks import DAY_SECONDS
from doubloon.matches.command_schemas import (
    clock_errors,
    fork_errors,
    seat_count_error,
    seating_errors,
)
from doubloon.matches.match import DEFAULT_AI_LEVEL
from doubloon.matches.refusals import NotFoundError
from doubloon.services import invitations, logs
from doubloon.services.caller import new_token
from doubloon.services.context import Context
from doubloon.services.validation import invalid, validated
from doubloon.store import new_match_id
from doubloon.store.log.draft import Draft
from doubloon.store.log.idempotency import IdempotentRequest, KeyReusedError

# For the rate limit, a fork counts as one more match for every so many entries that it copies.
ENTRIES_PER_MATCH = 100
IDEMPOTENCY_KEY = "Idempotency-Key"
KEY_OF_DELETED = "The {} that it made has been deleted. Make a new one at random."
KEY_REUSED = "You have sent it with another request in the last 24 hours. Make a new one at random."


class Created(NamedTuple):
    match: Match
    tokens: list[str | None]
    """By seat. Only a guest's seat has one."""


def create_match(ctx: Context, terms: Json, idempotency_key: str | None) -> Created:
    game, seed = game_of(terms), terms.get("seed")
    if why := seat_count_error(game, len(terms["seats"])):
        raise invalid({"seats": [why]})
    if faults := seating_errors(terms["seats"], seeded=seed is not None, forked=False):
        raise invalid(faults)
    if faults := clock_errors(terms):
        raise invalid(faults)
    options = options_of(game, terms)
    request = _idempotent_request(ctx, idempotency_key, {}, terms)
    if created := _created_before(ctx, request):
        return created

    charge_daily_matches(ctx)
    seats = invitations.reserve_seats(ctx, _seats(terms))
    require_room(ctx)
    secret = secrets.token_bytes(SECRET_BYTES) if seed is None else secret_from_seed(seed)
    command = commands.create(
        request.new_match_id() if request else new_match_id(),
        game,
        seats,
        options,
        secret,
        listed=terms.get("listed") is not False,
        seeded=seed is not None,
        turn_seconds=terms.get("turn_seconds"),
        on_timeout=terms.get("on_timeout"),
        join_seconds=terms.get("join_seconds"),
    )
    draft = Draft(None, secret, ctx.owner)
    draft.execute(command)
    return _store(ctx, draft, request)


def fork_match(ctx: Context, parent: Match, terms: Json, idempotency_key: str | None) -> Created:
    """Creates a match whose log starts with the parent's entries, up to `terms["at"]`."""
    at = terms["at"]
    if parent.status is not Status.FINISHED:
        # A fork's log shows its parent's secret, which must stay hidden while the parent is live.
        raise invalid({"id": [f"Only a finished match forks, and this one is {parent.status}."]})
    if at >= parent.seq:
        raise invalid({"at": [f"Must be before the last entry, which is {parent.seq}."]})
    if faults := clock_errors(terms):
        raise invalid(faults)
    seats, listed = _seats(terms), _fork_is_listed(parent, terms)
    request = _idempotent_request(ctx, idempotency_key, {"id": parent.id}, terms)
    if created := _created_before(ctx, request):
        return created

    charge_daily_matches(ctx)
    require_room(ctx, at)
    ctx.charges.charge({"matches": 1 + at // ENTRIES_PER_MATCH})
    with logs.replay_slot(ctx, parent.seq + 1):
        log = list(logs.entries_until(ctx, parent.id, parent.seq))
        position = replay(ctx.yielding(log[: at + 1]))
        faults = seating_errors(terms["seats"], seeded=False, forked=True)
        if faults := fork_errors(position, len(seats)) or faults:
            raise invalid(faults)
        # Other forks may have been stored while this one waited for its slot.
        require_room(ctx, at)
        secret = secrets.token_bytes(SECRET_BYTES)
        command = commands.fork(
            request.new_match_id() if request else new_match_id(),
            position,
            seats,
            secret,
            parent.id,
            secret_in_force(log, at),
            terms.get("turn_seconds"),
            listed=listed,
            on_timeout=terms.get("on_timeout"),
            join_seconds=terms.get("join_seconds"),
        )
        draft = Draft(None, secret, ctx.owner)
        draft.add_entries(log[: at + 1], position)
        draft.execute(command)
        return _store(ctx, draft, request)


def require_room(ctx: Context, entries: int = 0) -> None:
    """Refuses a new match if the store is nearly full, or the caller has used their share of it."""
    ctx.store.capacity.require_room(entries)
    if ctx.limits.per_client:
        ctx.store.capacity.require_share(ctx.owner)


def charge_daily_matches(ctx: Context, count: int = 1) -> None:
    if ctx.limits.per_client and (per_day := ctx.store.capacity.matches_per_day()):
        ctx.charges.charge_matches("daily_matches_per_address", Rate(per_day, DAY_SECONDS), count)


def _store(ctx: Context, draft: Draft, request: IdempotentRequest | None) -> Created:
    """Gives each guest a token, and stores the match."""
    draft.set_creator(ctx.caller.player)
    guests = [seat["kind"] == "guest" for seat in draft.match.seats]
    if request:
        draft.reservation, tokens = request.reserve(draft.match, guests)
    else:
        tokens = [new_token() if guest else None for guest in guests]
    for seat, token in enumerate(tokens):
        if token:
            draft.add_token(token, seat)
    if ctx.store.events.create(draft):
        return Created(draft.match, tokens)
    created = _created_before(ctx, request)
    assert created, "only a concurrent request with the same idempotency key can get in first"
    return created


def _idempotent_request(
    ctx: Context, key: str | None, target: Json, terms: Json
) -> IdempotentRequest | None:
    if key is None:
        return None
    content = orjson.dumps([target, terms], option=orjson.OPT_SORT_KEYS)
    return IdempotentRequest(key, ctx.owner.player, content)


def _created_before(ctx: Context, request: IdempotentRequest | None) -> Created | None:
    """Returns what an earlier request with the same key created. Such a retry costs nothing."""
    if request is None:
        return None
    with refusing_unusable_key("match"):
        if not (earlier := ctx.store.idempotency.find(request)):
            return None
        match_id, tokens = earlier
        created = Created(ctx.store.events.load(match_id).match, tokens)
    ctx.charges.refund_creations()
    return created


@contextmanager
def refusing_unusable_key(made: str) -> Iterator[None]:
    """Refuses an idempotency key that came with another request, or whose `made` is deleted.

    Any other refusal passes, as a new key would then create it twice.
    """
    try:
        yield
    except KeyReusedError:
        raise invalid({IDEMPOTENCY_KEY: [KEY_REUSED]}) from None
    except NotFoundError:
        raise invalid({IDEMPOTENCY_KEY: [KEY_OF_DELETED.format(made)]}) from None


def _seats(terms: Json) -> list[Json]:
    seats = [_without_nulls(seat, seat) for seat in terms["seats"]]
    for seat in seats:
        if seat["kind"] == "ai":
            seat.setdefault("level", DEFAULT_AI_LEVEL)
    return seats


def game_of(terms: Json) -> AnyGame:
    """The version of an installed game that a request names, or else the newest."""
    versions = {game.rules: game for game in versions_of(terms["game"])}
    rules = terms.get("rules") or max(versions)
    if rules not in versions:
        offered = ", ".join(map(str, versions))
        raise invalid({"rules": [f"Must be a version of {terms['game']} that is here: {offered}."]})
    return versions[rules]


def options_of(game: AnyGame, terms: Json) -> Json:
    given = {} if terms.get("options") is None else terms["options"]
    if isinstance(given, dict):
        given = _without_nulls(given, game.schemas.options.fields)
    return validated(game.schemas.options, given, under="options")


def _without_nulls(given: Json, known: Container[str]) -> Json:
    """A null counts as left out. An unknown field is kept, so that validation reports it."""
    return {key: value for key, value in given.items() if value is not None or key not in known}


def _fork_is_listed(parent: Match, terms: Json) -> bool:
    """Anybody could take a listed fork's open seat, and its log shows its parent's id and names."""
    listed: bool | None = terms.get("listed")
    if listed and not parent.listed:
        raise invalid({"listed": ["Must not be true, as it would publish its unlisted parent."]})
    if listed is None:
        return parent.listed and all(seat["kind"] != "open" for seat in terms["seats"])
    return listed
