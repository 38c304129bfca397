"""The app is a stock Flask app, whose hooks run for every response."""

import pytest
from flask import Flask, Request, Response

from doubloon.log_context import log_context
from tests.support.client import refusal


def test_an_extension_can_use_flasks_hooks(app, api):
    seen = []
    app.before_request(lambda: seen.append("before"))
    app.after_request(lambda response: seen.append(response.status_code) or response)
    app.teardown_request(lambda _: seen.append("teardown"))
    api.get("/v1/games")
    api.get("/v1/matches/x")
    assert seen == ["before", 200, "teardown", "before", 404, "teardown"]
    assert (type(app), app.request_class, app.response_class) == (Flask, Request, Response)


@pytest.mark.parametrize(
    ("method", "headers", "status"),
    [
        ("GET", {}, 200),
        ("GET", {"Upgrade": "websocket"}, 200),
        ("GET", {"Connection": "Upgrade", "Upgrade": "websocket"}, 400),
        ("GET", {"Host": "x" * 70}, 400),
        ("POST", {}, 405),
        ("OPTIONS", {}, 204),
    ],
)
def test_every_response_has_the_common_headers_even_if_routing_fails(app, method, headers, status):
    response = app.test_client().open("/v1/games", method=method, headers=headers)
    assert response.status_code == status
    assert response.headers["X-Request-Id"]
    assert response.headers.getlist("Access-Control-Allow-Origin") == ["*"]
    assert response.headers["Cache-Control"] == "no-store"


def test_a_refusal_that_cannot_be_written_is_a_500(api, monkeypatch):
    def fail_once(error):
        monkeypatch.undo()
        raise RuntimeError

    monkeypatch.setattr("doubloon.api.problems.error_response", fail_once)
    reply = api.get("/v1/matches/x")
    assert refusal(reply) == (500, "internal_error")
    assert reply.headers["X-Request-Id"]


def test_a_requests_log_fields_end_with_the_request(api):
    api.get("/v1/matches/x")
    assert log_context.get() == {}
