"""Setting, reading and removing a player's webhook."""

import base64
import secrets
from typing import NamedTuple

from doubloon.logfiles.backups import WEBHOOK_EVENTS, Webhook
from doubloon.matches.players import player_id
from doubloon.matches.refusals import NotFoundError
from doubloon.services.context import Context
from doubloon.services.validation import invalid
from doubloon.store.log.records import now
from doubloon.store.webhooks.deliveries import Failure

SECRET_BYTES = 32
NO_WEBHOOK = "You have no webhook. PUT /v1/me/webhook sets one."


class WebhookStatus(NamedTuple):
    webhook: Webhook
    pending: int
    last_failure: Failure | None


def set_webhook(ctx: Context, url: str, events: list[str] | None) -> WebhookStatus:
    """Replaces the caller's webhook, and its secret. Pending deliveries go to the new one."""
    try:
        ctx.limits.destinations.check_url(url)
    except ValueError as error:
        raise invalid({"url": [str(error)]}) from None
    ctx.store.capacity.require_room()
    ctx.charges.charge({"webhooks": 1})
    secret = "whsec_" + base64.b64encode(secrets.token_bytes(SECRET_BYTES)).decode()
    wanted = [it for it in WEBHOOK_EVENTS if events is None or it in events]
    webhook = _save(ctx, url, wanted, secret)
    ctx.store.deliveries.start_afresh(player_id(webhook.player))
    return _status(ctx, webhook)


def get_webhook(ctx: Context) -> WebhookStatus:
    webhook = ctx.store.webhooks.find(player_id(ctx.caller.require_player()))
    if webhook is None:
        raise NotFoundError(NO_WEBHOOK)
    return _status(ctx, webhook)


def remove_webhook(ctx: Context) -> None:
    """Drops its pending deliveries too. It is safe to repeat."""
    if ctx.store.webhooks.find(player_id(ctx.caller.require_player())):
        _save(ctx, None, [], None)


def _save(ctx: Context, url: str | None, events: list[str], secret: str | None) -> Webhook:
    player, webhooks = ctx.caller.require_player(), ctx.store.webhooks
    while True:
        stored = webhooks.find_including_removed(player_id(player))
        webhook = Webhook(
            player, url, events, secret, max(now(), stored.created_at + 1 if stored else 0)
        )
        if webhooks.save(webhook):
            return webhook
        # Another request got in first, or the player has just been deleted.
        ctx.caller.recheck_key()


def _status(ctx: Context, webhook: Webhook) -> WebhookStatus:
    deliveries, player = ctx.store.deliveries, player_id(webhook.player)
    return WebhookStatus(webhook, deliveries.count(player), deliveries.last_failure(player))
