"""Routes for a player's webhook."""

from flask import Response

from doubloon.api.operation import Operation, Routes
from doubloon.api.parsing import read_body
from doubloon.api.replies import json_reply
from doubloon.api.schemas import webhooks as schemas
from doubloon.api.state import current_context
from doubloon.games import Json
from doubloon.matches.refusals import Code
from doubloon.services import webhooks
from doubloon.services.validation import validated
from doubloon.services.webhooks import WebhookStatus

PATH = "/v1/me/webhook"

routes = Routes("webhooks", "Be told of your turns without holding a connection.")


@routes.serve(
    Operation("PUT", PATH, schemas.CREATED_WEBHOOK, body=schemas.NEW_WEBHOOK, credentials="key")
)
def set_webhook() -> Response:
    """Set your webhook

    Each event is sent to it at least once, signed as Standard Webhooks specifies. This replaces the
    webhook that you had, and its secret.
    """
    ctx = current_context()
    ctx.caller.require_player()
    body = validated(schemas.NEW_WEBHOOK, read_body())
    status = webhooks.set_webhook(ctx, body["url"].strip(), body.get("events"))
    return json_reply({**webhook_json(status), "secret": status.webhook.secret})


@routes.serve(Operation("GET", PATH, schemas.WEBHOOK, credentials="key", errors=[Code.NOT_FOUND]))
def get_webhook() -> Response:
    """Get your webhook, and how its deliveries are going"""
    return json_reply(webhook_json(webhooks.get_webhook(current_context())))


@routes.serve(Operation("DELETE", PATH, status=204, credentials="key"))
def delete_webhook() -> Response:
    """Remove your webhook

    Events that it has not received yet are dropped.
    """
    webhooks.remove_webhook(current_context())
    return Response(status=204)


def webhook_json(status: WebhookStatus) -> Json:
    webhook, pending, failure = status
    return {
        "url": webhook.url,
        "events": webhook.events,
        "created_at": webhook.created_at,
        "pending": pending,
        "last_failure": failure and failure._asdict(),
    }
