"""Health, CORS, Swagger UI, and errors that belong to no route."""

import json
import re
from email import message_from_bytes
from email.utils import parsedate

import pytest

from doubloon.api.problems import raw_problem
from doubloon_workers.processes.sweeper import sweep
from tests.support.client import DOWN, ok, refusal


def test_the_server_is_ready_only_once_each_kind_of_worker_and_a_sweeper_are_alive(
    api, store, work
):
    assert ok(api.get("/healthz")) == {"status": "ok"}
    assert refusal(api.get("/readyz")) == (503, "unavailable")
    work("quick")
    assert "experts and analysis" in api.get("/readyz").json()["detail"]
    work("search")
    assert "matches of AIs alone" in api.get("/readyz").json()["detail"]
    work("background")
    assert "No sweeper" in api.get("/readyz").json()["detail"]
    sweep(store)
    assert ok(api.get("/readyz")) == {"status": "ok"}


def test_startup_waits_for_each_role_on_this_host_but_not_for_a_store_that_is_down(
    store, redis, work
):
    work()
    assert store.health.is_waiting_for_this_host()
    sweep(store)
    assert not store.health.is_waiting_for_this_host()
    redis.flushall()
    assert store.health.is_waiting_for_this_host()
    redis.connection_pool.connection_kwargs["server"].connected = False
    assert not store.health.is_waiting_for_this_host()


def test_without_its_store_the_server_is_alive_but_unavailable(api, redis):
    table = api.create()
    redis.connection_pool.connection_kwargs["server"].connected = False
    assert api.get("/healthz").status_code == 200
    for reply in (api.get("/readyz"), api.get(table.path), table.move(0, DOWN)):
        assert (refusal(reply), reply.headers["Retry-After"]) == ((503, "unavailable"), "1")


def test_an_internal_error_is_a_problem_document_that_leaks_nothing(
    api, store, monkeypatch, caplog
):
    def fail(match_id):
        raise KeyError("an inner detail")

    monkeypatch.setattr(store.events, "load", fail)
    reply = api.get("/v1/matches/x")
    assert refusal(reply) == (500, "internal_error")
    assert "an inner detail" not in reply.text
    assert "an inner detail" in caplog.text


@pytest.mark.parametrize("path", ["/v2/games", "/v1//games", "/v1/games/chess", "/docs/nope.js"])
def test_an_unknown_path_is_not_found(api, path):
    assert refusal(api.get(path)) == (404, "not_found")


def test_a_wrong_method_is_told_the_right_ones(api):
    reply = api.delete("/v1/matches")
    assert refusal(reply) == (405, "method_not_allowed")
    assert reply.headers["Allow"] == "GET, HEAD, OPTIONS, POST"


def test_a_401_has_a_challenge_with_a_realm(api):
    assert api.get("/v1/me").headers["WWW-Authenticate"] == 'Bearer realm="doubloon"'


@pytest.mark.parametrize(
    ("status", "title", "code"),
    [
        (400, "Bad Request", "malformed_request"),
        (414, "URI Too Long", "too_large"),
        (417, "Expectation Failed", "malformed_request"),
        (431, "Request Header Fields Too Large", "too_large"),
        (500, "Internal Server Error", "internal_error"),
        (501, "Not Implemented", "malformed_request"),
        (503, "Service Unavailable", "unavailable"),
    ],
)
def test_the_web_servers_own_refusals_have_the_same_headers_and_shape_as_the_apps(
    api, status, title, code
):
    usual = api.get("/nope").headers
    line, _, rest = raw_problem(status, "why", usual["X-Request-Id"]).partition(b"\r\n")
    reply = message_from_bytes(rest)
    problem = json.loads(reply.get_payload())
    assert line.decode() == f"HTTP/1.1 {status} {title}"
    assert (problem["status"], problem["title"], problem["code"]) == (status, title, code)
    assert [name for name in usual if reply[name] != usual[name]] in ([], ["content-length"])
    assert parsedate(reply["Date"])


def test_pages_of_any_origin_may_call_the_api(api):
    preflight = api.options("/v1/matches/x/moves", headers={"Origin": "https://bots.example"})
    assert preflight.status_code == 204
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
    for reply in (preflight, api.get("/v1/games"), api.get("/nope")):
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
        assert "Set-Cookie" not in reply.headers


def test_swagger_ui_loads_nothing_from_outside(api):
    page = api.get("/docs", follow_redirects=True, headers={"Host": "mine.example"}).text
    links = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert len(links) >= 3
    assert all(link.startswith("./") and api.get(link).is_success for link in links)
    assert "validatorUrl: null" in api.get("/web/docs.js").text
    assert "mine.example" not in page
