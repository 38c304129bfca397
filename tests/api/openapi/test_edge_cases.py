"""Edge cases in which the server must agree with openapi.yaml. tests/contract searches for more."""

import pytest
from jsonschema import Draft202012Validator

from doubloon.api.openapi import openapi_document
from doubloon.games.fields import MAX_SAFE_INTEGER
from tests.support.client import DOWN, GUEST, bearer, ok, refusal
from tests.support.logs import GAME_IDS

DOCUMENT = openapi_document()
OPERATIONS = {it["operationId"]: it for path in DOCUMENT["paths"].values() for it in path.values()}


def fits(value, name):
    schema = {"$ref": f"#/components/schemas/{name}", "components": DOCUMENT["components"]}
    return Draft202012Validator(schema).is_valid(value)


def parameter(operation, name):
    return next(it for it in OPERATIONS[operation]["parameters"] if it["name"] == name)


@pytest.mark.parametrize(
    ("terms", "valid"),
    [
        ({"options": {"must_carry_to_turn": None}}, True),
        ({"options": {"must_carry_to_turn": "yes"}}, False),
        ({"game": "vigo", "options": {"must_carry_to_turn": True}}, False),
        ({"game": "vigo", "options": {}}, True),
        ({"game": "sunken-city", "seats": [GUEST] * 5}, False),
        ({"seats": [GUEST, GUEST | {"resigned": "yes"}]}, False),
        ({"seats": [GUEST]}, False),
        ({"seats": [GUEST] * 6}, True),
        ({"seats": [GUEST] * 7}, False),
    ],
)
def test_a_new_match_is_accepted_if_it_fits(api, terms, valid):
    body = {"game": "deep-sea", "seats": [GUEST, GUEST], **terms}
    assert api.post("/v1/matches", json=body).is_success == fits(body, "NewMatch") == valid


@pytest.mark.parametrize(("seq", "valid"), [(MAX_SAFE_INTEGER, True), (2**53, False)])
def test_the_largest_integer_is_described(api, seq, valid):
    table, body = api.create(), {"move": DOWN, "seq": seq}
    reply = api.post(f"{table.path}/moves", json=body, headers=bearer(table.tokens[0]))
    assert (refusal(reply) == (409, "stale_seq")) == fits(body, "NewMove") == valid

    for name, place in [("after", "params"), ("Last-Event-ID", "headers")]:
        described = Draft202012Validator(parameter("get_events", name)["schema"])
        reply = api.get(f"{table.path}/events", **{place: {name: str(seq)}})
        assert reply.is_success == described.is_valid(seq) == valid


def test_an_empty_query_value_is_described(api):
    ok(api.get("/v1/matches?cursor="))
    assert parameter("list_matches", "cursor")["allowEmptyValue"]
    assert not parameter("withdraw_tickets", "ticket")["allowEmptyValue"]


def test_a_valid_last_event_id_does_not_affect_a_json_page(api):
    page = ok(api.get(f"{api.short_match().path}/events", headers={"Last-Event-ID": "3"}))
    assert page["entries"][0]["seq"] == 0


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_match_fits_only_with_its_own_games_fields(api, game):
    match = api.create(game=game).get()
    assert fits(match, "Match")
    for other in set(GAME_IDS) - {game}:
        assert not fits(match | {"game": other}, "Match")
        assert not fits(match | {"state": api.create(game=other).created["state"]}, "Match")


@pytest.mark.parametrize(
    ("name", "value", "valid"),
    [
        ("Event", {"type": "die_rolled", "seat": 0, "die": 6, "purpose": "travel"}, True),
        ("Event", {"type": "die_rolled", "die": 6, "face": 1}, False),
        ("Move", {"type": "place", "x": 1, "y": 1}, True),
        ("Move", {"type": "place", "x": 1, "y": 1, "z": 1}, False),
    ],
)
def test_a_type_that_games_share_fits_only_in_one_games_form(name, value, valid):
    assert fits(value, name) == valid


def test_a_matchs_seats_can_be_sent_back_and_start_afresh(api):
    api.post("/v1/players", json={"name": "Ada"})
    seats = [GUEST | {"name": "Bo"}, {"kind": "ai", "level": "random"}, {"kind": "open"}]
    shown = api.create(seats=[*seats, {"kind": "player", "name": "Ada"}]).created["seats"]
    assert shown[3]["reserved"]
    sent = [seat | {"timeouts": 2, "resigned": True, "reserved": True} for seat in shown]
    for body in ({"game": "deep-sea", "seats": it} for it in (shown, sent)):
        assert fits(body, "NewMatch")
        assert ok(api.post("/v1/matches", json=body))["seats"] == shown


def test_headers_that_clients_act_on_are_described(api):
    created = api.post("/v1/matches", json={"game": "vigo", "seats": [GUEST, GUEST]})
    match = created.headers["Location"]
    for operation, header, reply in [
        ("create_match", "Location", created),
        ("register_player", "Location", api.post("/v1/players", json={"name": "Ada"})),
        ("get_log", "Content-Disposition", api.get(f"{match}/log")),
        ("get_match", "Allow", api.put(match)),
        ("get_me", "WWW-Authenticate", api.get("/v1/me")),
    ]:
        described = OPERATIONS[operation]["responses"][str(reply.status_code)]
        assert described["headers"][header]["required"]
        assert reply.headers[header]


def test_the_web_servers_own_refusals_are_described_everywhere():
    assert all({"400", "414", "431"} <= set(it["responses"]) for it in OPERATIONS.values())


@pytest.mark.parametrize("accept", ["*/*", "application/json", "text/html, */*;q=0.8"])
def test_documents_are_plain_text_only_on_request(api, accept):
    log = f"{api.create().path}/log"
    for path, usual in [(log, "application/x-ndjson"), ("/openapi.yaml", "application/yaml")]:
        reply, plain = (api.get(path, headers={"Accept": it}) for it in (accept, "text/plain"))
        assert reply.headers["Content-Type"] == usual
        assert plain.headers["Content-Type"] == "text/plain; charset=utf-8"
        assert plain.content == reply.content
