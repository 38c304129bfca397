"""What every request for a new match goes through: its Idempotency-Key, and the store's limits."""

from collections.abc import Callable

import orjson
from flask import request

from doubloon.api import context
from doubloon.api.allowances import own_address
from doubloon.api.schemas.requests import CREATION_HEADERS, IDEMPOTENCY_KEY
from doubloon.api.validation import invalid, validated
from doubloon.games import Json
from doubloon.limits.rates import Rate
from doubloon.matches.clocks import DAY_SECONDS
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services.play import Created, Creation
from doubloon.store.log.idempotency import IdempotentRequest, KeyReusedError
from doubloon.store.owners import Owner

DELETED = "The match that it made has been deleted. Make a new one at random."
REUSED = "You have sent it with another request in the last 24 hours. Make a new one at random."


def owner_of(player: str | None) -> Owner:
    return Owner.of(own_address(), player)


def require_room(owner: Owner, entries: int = 0) -> None:
    shared = context.current()
    shared.store.capacity.require_room(entries)
    if not shared.policy.no_rate_limit:
        shared.store.capacity.require_share(owner)


def require_room_to_grow(match_id: str) -> None:
    """For a move in a match that has just been loaded."""
    shared = context.current()
    if not shared.policy.no_rate_limit and (record := shared.store.events.cached(match_id)):
        shared.store.capacity.require_share_to_grow(record)


def _count_for_the_day() -> None:
    shared = context.current()
    if not shared.policy.no_rate_limit and (most := shared.store.capacity.matches_per_day()):
        shared.allowances.spend_at("daily_matches_per_address", Rate(most, DAY_SECONDS))


def create_once(
    terms: Json, player: str | None, create: Callable[[Creation], Created | None]
) -> Created:
    """A retry gets what its first request made, and costs nothing."""
    owner, sent = owner_of(player), request.headers.get(IDEMPOTENCY_KEY)
    once = None
    if sent is not None:
        key = validated(CREATION_HEADERS, {IDEMPOTENCY_KEY: sent})[IDEMPOTENCY_KEY]
        content = orjson.dumps([request.view_args, terms], option=orjson.OPT_SORT_KEYS)
        once = IdempotentRequest(key, owner.player, content)
        if created := _made_before(once):
            return created
    _count_for_the_day()
    created = create(Creation(owner, once)) or (once and _made_before(once))
    assert created, "a new id is never taken"
    return created


def _made_before(once: IdempotentRequest) -> Created | None:
    shared = context.current()
    try:
        made = shared.store.created_by(once)
        created = Created(shared.store.events.load(made[0]).match, made[1]) if made else None
    except KeyReusedError:
        raise invalid({IDEMPOTENCY_KEY: [REUSED]}) from None
    except RefusedError as refusal:
        if refusal.code is not Code.NOT_FOUND:
            raise
        raise invalid({IDEMPOTENCY_KEY: [DELETED]}) from None
    if created:
        shared.allowances.refund_products()
    return created
