"""The server itself."""

from flask import Response

from doubloon.api import context, metrics
from doubloon.api.operation import Operation, Routes
from doubloon.api.replies import PLAIN_TEXT, json_reply, text_reply
from doubloon.api.schemas import replies
from doubloon.matches.refusals import Code, RefusedError
from doubloon.store import StoreError

YAML = "application/yaml"
WAITING = {"quick": "AI seats and scoring", "search": "experts and analysis"}

routes = Routes("service", "The server's health and its description.")


@routes.serve(Operation("GET", "/healthz", replies.HEALTH, uses_store=False))
def get_health() -> Response:
    """Check that the web server is alive"""
    return json_reply({"status": "ok"})


@routes.serve(Operation("GET", "/readyz", replies.HEALTH))
def get_readiness() -> Response:
    """Check that the store and the workers are reachable"""
    try:
        absent = context.current().store.jobs.absent_crews()
    except StoreError:
        raise RefusedError(Code.UNAVAILABLE, "The store does not answer.") from None
    if absent:
        raise RefusedError(Code.UNAVAILABLE, f"No worker is running for {WAITING[absent[0]]}.")
    return json_reply({"status": "ok"})


@routes.serve(Operation("GET", "/metrics", text_reply=PLAIN_TEXT))
def get_metrics() -> Response:
    """Get figures for Prometheus"""
    figures = metrics.exposition(context.current().store.faults.totals())
    return Response(figures, content_type=metrics.MEDIA_TYPE)


@routes.serve(Operation("GET", "/openapi.yaml", text_reply=YAML, uses_store=False))
def get_openapi() -> Response:
    """Get this description

    `/docs` shows it in a browser.
    """
    return text_reply(context.current().openapi_yaml(), YAML)
