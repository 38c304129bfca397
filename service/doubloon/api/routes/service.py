"""Routes about the server: health, readiness, metrics and the OpenAPI description."""

from flask import Response

from doubloon.api import metrics
from doubloon.api.operation import Operation, Routes
from doubloon.api.prefix import path_prefix
from doubloon.api.replies import PLAIN_TEXT, json_reply, text_reply
from doubloon.api.schemas import replies
from doubloon.api.state import app_state
from doubloon.matches.refusals import Code, RefusedError

YAML = "application/yaml"

routes = Routes("service", "The server's health and its description.")


@routes.serve(Operation("GET", "/healthz", replies.HEALTH, uses_store=False))
def get_health() -> Response:
    """Check that the web server is alive"""
    return json_reply({"status": "ok"})


@routes.serve(Operation("GET", "/readyz", replies.HEALTH))
def get_readiness() -> Response:
    """Check that the store takes writes and that the workers are alive"""
    if why := app_state().store.health.why_not_ready():
        raise RefusedError(Code.UNAVAILABLE, why)
    return json_reply({"status": "ok"})


@routes.serve(Operation("GET", "/metrics", text_reply=PLAIN_TEXT, uses_store=False))
def get_metrics() -> Response:
    """Get figures for Prometheus"""
    text = metrics.exposition(app_state().store)
    return Response(text, content_type=metrics.MEDIA_TYPE)


@routes.serve(Operation("GET", "/openapi.yaml", text_reply=YAML, uses_store=False))
def get_openapi() -> Response:
    """Get this description

    `/docs` shows it in a browser.
    """
    servers = f"\nservers:\n- url: {path_prefix() or '/'}\n"
    return text_reply(app_state().openapi_yaml().replace("\nservers:\n- url: /\n", servers), YAML)
