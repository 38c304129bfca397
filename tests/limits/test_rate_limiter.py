"""Rates for each address and key, on a clock that the tests move."""

import gzip
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest

from doubloon.api import create_app
from doubloon.limits import buckets
from doubloon.limits.policy import Policy
from doubloon.limits.rates import parse_rates
from doubloon.services import creation, invitations
from tests.support.client import AI, DOWN, GUEST, PASS, SSE, Api, Table, bearer, ok, refusal
from tests.support.players import Player
from tests.support.spec import check_reply


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(buckets, "time", clock)
    return clock


@pytest.fixture
def limited(store):
    """Another server on the store of `api`, with other rates."""

    def serve(rates, **policy):
        app = create_app(store, policy=Policy(rate_limits=parse_rates(rates), **policy))
        return Api(transport=httpx.WSGITransport(app), event_hooks={"response": [check_reply]})

    return serve


def limit_of(reply):
    assert refusal(reply) == (429, "rate_limited")
    problem = reply.json()
    assert problem["limit"] in problem["detail"]
    assert int(reply.headers["Retry-After"]) == problem["retry_after"]
    return problem["limit"], problem["retry_after"]


def create(api, *seats, **options):
    body = {"game": "deep-sea", "seats": seats or [GUEST, GUEST]}
    return api.post("/v1/matches", json=body, **options)


@pytest.mark.parametrize(("rate", "seconds"), [("3/min", 20), ("3/s", 1), ("3/10s", 4)])
def test_a_request_after_retry_after_succeeds_though_the_client_kept_retrying(
    limited, clock, rate, seconds
):
    api = limited(f"requests_per_address={rate}")
    for _ in range(3):
        ok(api.get("/v1/games"))
    began = clock.now
    assert limit_of(api.get("/v1/games")) == ("requests_per_address", seconds)
    for tenth in range(1, 10):
        clock.now = began + seconds * tenth / 10
        assert clock.now + limit_of(api.get("/v1/games"))[1] >= began + seconds
    clock.now = began + seconds
    ok(api.get("/v1/games"))


def test_the_longest_wait_is_named_and_a_refusal_is_not_charged_to_other_rates(limited, clock):
    api = limited("requests_per_address=2/10s, matches_per_address=1/min")
    ok(create(api))
    for _ in range(3):
        assert limit_of(create(api)) == ("matches_per_address", 60)
    assert len(ok(api.get("/v1/matches"))["matches"]) == 1
    assert limit_of(create(api)) == ("matches_per_address", 60)
    clock.now += 60
    ok(create(api))


def test_probes_metrics_and_the_pages_files_are_never_limited(limited, api):
    tight = limited("requests_per_address=1/h")
    ok(tight.get("/v1/games"))
    for path in ("/healthz", "/readyz", "/metrics", "/", "/web/main.js"):
        assert tight.get(path).status_code == api.get(path).status_code
    assert limit_of(tight.get("/nowhere"))[0] == "requests_per_address"


def test_with_no_rate_limit_no_rate_applies(limited):
    api = limited("requests_per_address=1/h,matches_per_address=1/h", no_rate_limit=True)
    assert [create(api).status_code for _ in range(3)] == [201] * 3


def test_a_key_has_its_own_rate_and_a_made_up_key_gains_nothing(limited, ada, bo):
    api = limited("requests_per_key=2/h,requests_per_address=5/h")
    for _ in range(2):
        ok(api.get("/v1/me", headers=bearer(ada.key)))
    assert limit_of(api.get("/v1/me", headers=bearer(ada.key)))[0] == "requests_per_key"
    ok(api.get("/v1/me", headers=bearer(bo.key)))
    replies = [api.get("/v1/me", headers=bearer(f"made-up-{number}")) for number in range(3)]
    assert [reply.status_code for reply in replies] == [401, 401, 429]
    assert limit_of(replies[-1])[0] == "requests_per_address"


@pytest.mark.parametrize("name", ["moves_per_key", "moves_per_address"])
def test_each_move_of_a_batch_counts_and_a_refused_batch_makes_none(limited, api, clock, name):
    tight = limited(f"{name}=2/min")
    table = Table(tight, api.create().created)

    def batch(*moves):
        body = {"moves": [{"match": table.id, **move} for move in moves]}
        return tight.post("/v1/moves", json=body, headers=bearer(table.tokens[0]))

    ok(batch({"move": DOWN}, {"move": PASS}, {"move": PASS}))
    others = {"move": DOWN, "token": table.tokens[1]}
    assert limit_of(batch(others)) == limit_of(table.move(0, DOWN)) == (name, 60)
    assert table.get()["seq"] == 2
    clock.now += 60
    assert ok(batch(others))["results"][0]["match"]["seq"] == 3


@pytest.mark.parametrize("name", ["matches_per_key", "matches_per_address"])
def test_matches_forks_and_tickets_share_a_rate_to_which_failures_do_not_count(
    limited, api, ada, name
):
    tight, parent = limited(f"{name}=3/h"), api.short_match()
    tight.headers.update(bearer(ada.key))
    actions = [
        lambda: create(tight),
        lambda: tight.post(f"{parent.path}/forks", json={"at": 1, "seats": [GUEST, GUEST]}),
        lambda: tight.post("/v1/queue", json={"game": "vigo", "seats": 3}),
    ]
    assert [create(tight, GUEST).status_code for _ in range(4)] == [422] * 4
    assert [act().status_code for act in actions] == [201, 201, 202]
    assert [limit_of(act())[0] for act in actions] == [name] * 3


def test_a_ticket_that_is_sent_again_is_free(limited, ada, fake_time):
    api = limited("matches_per_key=2/h")
    ticket = {"game": "vigo", "seats": 3, "ticket": "mine"}
    for _ in range(4):
        ok(api.post("/v1/queue", json=ticket, headers=bearer(ada.key)))
        fake_time.now += 1


def test_a_long_fork_counts_as_several_matches(limited, api, monkeypatch):
    monkeypatch.setattr(creation, "ENTRIES_PER_MATCH", 2)
    tight = limited("matches_per_address=3/h")
    ok(tight.post(f"{api.short_match().path}/forks", json={"at": 4, "seats": [GUEST, GUEST]}))
    assert limit_of(create(tight))[0] == "matches_per_address"


def test_registrations_are_counted(limited):
    api = limited("players_per_address=2/h")
    Player(api, "One"), Player(api, "Two")
    assert limit_of(api.post("/v1/players", json={"name": "Three"}))[0] == "players_per_address"
    assert refusal(api.get("/v1/players/Three")) == (404, "not_found")


def test_invitations_count_once_a_player_has_many_to_answer(limited, ada, bo, monkeypatch):
    monkeypatch.setattr(invitations, "FREE_INVITATIONS", 2)
    api = limited("invitations_per_address=1/h")
    for player in (ada, bo):
        assert [create(api, player.seat, AI).status_code for _ in range(3)] == [201] * 3
        assert limit_of(create(api, player.seat, AI))[0] == "invitations_per_address"
    assert len(ada.get("/v1/me/invitations")["matches"]) == 3


def test_an_analysis_counts_once_however_often_it_is_asked_for(limited, api):
    tight = limited("analyses_per_address=1/h")
    live, first, second = api.create(), api.short_match(), api.short_match()
    assert tight.get(f"{live.path}/analysis").status_code == 422
    assert [tight.get(f"{first.path}/analysis").status_code for _ in range(3)] == [202] * 3
    for _ in range(2):
        assert limit_of(tight.get(f"{second.path}/analysis"))[0] == "analyses_per_address"
    assert tight.get(f"{first.path}/analysis").status_code == 202


@pytest.mark.parametrize(
    ("route", "headers", "entries"),
    [
        ("/log", {}, 6),
        ("/events", {}, 6),
        ("/events", SSE, 6),
        ("?at=3", {}, 4),
        ("/audit", {}, 60),
    ],
)
def test_reading_a_log_costs_its_entries(limited, api, route, headers, entries):
    path = api.short_match().path
    tight = limited(f"entries_per_address={2 * entries}/h")
    assert [tight.get(path + route, headers=headers).status_code for _ in range(2)] == [200, 200]
    assert limit_of(tight.get(path + route, headers=headers))[0] == "entries_per_address"
    ok(tight.get(path))


def test_a_sent_log_costs_its_entries_and_broken_gzip_data_costs_the_maximum(limited, api):
    log = api.get(f"{api.short_match().path}/log").content
    tight = limited("entries_per_address=320/h")
    assert [tight.post("/v1/audits", content=log).status_code for _ in range(3)] == [200, 200, 429]
    tight, broken = limited("entries_per_address=51200/h"), gzip.compress(log)[:-8] + bytes(8)
    assert [tight.post("/v1/audits", content=broken).status_code for _ in range(2)] == [422, 429]


def test_gzip_data_that_unpacks_to_nothing_costs_by_its_own_size(limited):
    tight, empty = limited("entries_per_address=3000/h"), gzip.compress(b"") * 10_000
    assert [tight.post("/v1/audits", content=empty).status_code for _ in range(2)] == [422, 429]


def status_from(api, hops):
    return api.get("/v1/games", headers={"X-Forwarded-For": hops}).status_code


@pytest.mark.parametrize("trusted", [(), ("10.0.0.0/8",)])
def test_a_forwarded_address_from_anybody_else_is_ignored(limited, trusted):
    api = limited("requests_per_address=1/h", trusted_proxies=trusted)
    assert [status_from(api, hops) for hops in ("192.0.2.1", "192.0.2.2")] == [200, 429]


def test_behind_a_trusted_proxy_each_client_and_each_ipv6_network_has_its_own_rate(limited):
    api = limited("requests_per_address=1/h", trusted_proxies=["127.0.0.1"])
    firsts = ["192.0.2.1", "192.0.2.2", "2001:db8:0:1::1", "2001:db8:0:2::1"]
    repeats = ["192.0.2.9, 192.0.2.1", "::ffff:192.0.2.2", "2001:DB8:0:1:ffff::2"]
    assert [status_from(api, hops) for hops in firsts + repeats] == [200] * 4 + [429] * 3


def test_a_429_for_too_many_streams_is_not_charged_to_a_rate(store, api):
    policy = Policy(rate_limits=parse_rates("requests_per_address=5/h"))
    small = Api(transport=httpx.WSGITransport(create_app(store, 5, policy=policy)))
    table = Table(small, api.create().created)
    with ExitStack() as streams:
        for _ in range(4):
            streams.enter_context(table.stream())
        for _ in range(3):
            refused = small.get(f"{table.path}/events", headers=SSE)
            assert refused.json()["limit"] == "streams_per_address"
    assert table.get()["seq"] == 0


def test_those_who_send_the_access_key_as_a_token_do_not_share_a_rate(limited):
    closed = limited("matches_per_key=1/h", access_key="sesame")
    assert [create(closed, headers=bearer("sesame")).status_code for _ in range(2)] == [201, 201]
