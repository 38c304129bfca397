"""The server itself."""

from flask import Response

from doubloon.api import context
from doubloon.api.operation import Operation, Routes
from doubloon.api.replies import json_reply, text_reply
from doubloon.api.schemas import replies
from doubloon.matches.refusals import Code, RefusedError
from doubloon.store import StoreError

YAML = "application/yaml"

routes = Routes("service", "The server's health and its description.")


@routes.serve(Operation("GET", "/healthz", replies.HEALTH, uses_store=False))
def get_health() -> Response:
    """Check that the web server is alive"""
    return json_reply({"status": "ok"})


@routes.serve(Operation("GET", "/readyz", replies.HEALTH))
def get_readiness() -> Response:
    """Check that the store and a worker are reachable"""
    try:
        worker_alive = context.current().store.jobs.worker_alive()
    except StoreError:
        raise RefusedError(Code.UNAVAILABLE, "The store does not answer.") from None
    if not worker_alive:
        raise RefusedError(Code.UNAVAILABLE, "No worker is running, so AI seats and scoring wait.")
    return json_reply({"status": "ok"})


@routes.serve(Operation("GET", "/openapi.yaml", text_reply=YAML, uses_store=False))
def get_openapi() -> Response:
    """Get this description

    `/docs` shows it in a browser.
    """
    return text_reply(context.current().openapi_yaml(), YAML)
