"""Names and keys, reserved seats, and a player's history."""

from urllib.parse import quote

import pytest

from doubloon.services import invitations
from tests.support.client import AI, DOWN, GUEST, OPEN, PASS, bearer, ok, refusal
from tests.support.players import Player, seat_of

pytestmark = pytest.mark.both_stores

OWN_KEY = "k" * 32


def register(api, name, **fields):
    return api.post("/v1/players", json={"name": name, **fields})


def stored_bytes(redis):
    hashes = [key for key in redis.scan_iter() if redis.type(key) == b"hash"]
    return repr([redis.keys(), *map(redis.hgetall, hashes)])


def test_a_key_is_shown_once_and_stored_hashed(api, redis):
    reply = register(api, "Ada Lovelace")
    key = ok(reply)["key"]
    assert (reply.status_code, reply.json()["name"]) == (201, "Ada Lovelace")
    me = api.get("/v1/me", headers=bearer(key))
    assert ok(me) == ok(api.get(reply.headers["Location"]))
    assert (me.json()["ratings"], me.json()["record"]) == ({}, {"matches": 0, "wins": 0})
    assert "Ada Lovelace" in stored_bytes(redis)
    assert key not in me.text + stored_bytes(redis)


@pytest.mark.parametrize(
    ("name", "same"),
    [
        ("Ada", "aDA"),
        ("Ada", "\uff21\uff44\uff41"),
        ("Ada L", "  Ada \u00a0L "),
        ("Zo\u00eb", "ZOE\u0308"),
        ("Stra\u00dfe", "STRASSE"),
        ("Ada", "A\u034fda\ufe0f \u3164"),
        ("\u0639\u0644\u06cc\u200c\u0631\u0636\u0627", "\u0639\u0644\u06cc\u0631\u0636\u0627"),
        ("O'Hara", "O\u2019Hara"),
    ],
)
def test_a_name_is_one_name_however_it_is_typed(api, name, same):
    ok(register(api, name))
    assert refusal(register(api, same)) == (409, "name_taken")
    assert ok(api.get(f"/v1/players/{quote(same)}"))["name"] == name


@pytest.mark.parametrize(
    "name", ["", " ", "..", "\u3164", "a/b", "ai:casual", "a\x00", "<b>", "x" * 65, 7]
)
def test_an_invalid_name_is_refused(api, name):
    reply = register(api, name)
    assert refusal(reply) == (422, "invalid_request")
    assert list(reply.json()["fields"]) == ["name"]


def test_registering_again_with_ones_own_key_is_a_retry(api):
    first = ok(register(api, "Ada", key=OWN_KEY))
    assert first == ok(register(api, "ADA", key=OWN_KEY)) == {"name": "Ada", "key": OWN_KEY}
    assert list(register(api, "Bo", key=OWN_KEY).json()["fields"]) == ["key"]
    assert refusal(api.get("/v1/players/Bo")) == (404, "not_found")


def test_a_replaced_key_stops_working_and_the_new_one_has_every_seat(ada, bo):
    table = ada.create(ada.seat, GUEST)
    assert list(ada.post("/v1/me/key", key=bo.key).json()["fields"]) == ["key"]
    new = ok(ada.post("/v1/me/key"))["key"]
    for reply in (ada.call("GET", "/v1/me"), ada.post("/v1/me/key"), table.move(0, DOWN)):
        assert refusal(reply) == (401, "unauthorized")
    ada.key = table.tokens[0] = new
    ok(table.move(0, DOWN))
    assert ok(ada.post("/v1/me/key", key=OWN_KEY)) == {"name": "Ada", "key": OWN_KEY}


@pytest.mark.parametrize("token", [None, "t" * 32])
def test_replacing_a_key_revokes_the_tokens_that_it_got_by_joining(api, ada, token):
    table = api.create(OPEN, GUEST)
    table.tokens[0] = ok(ada.post(f"{table.path}/join", token=token))["token"]
    ok(table.move(0, DOWN))
    ada.key = ok(ada.post("/v1/me/key"))["key"]
    for reply in (table.move(0, PASS), table.resign(0)):
        assert refusal(reply) == (401, "unauthorized")
    assert ok(ada.post(f"{table.path}/join", token=token))["token"] is None
    ok(ada.post(f"{table.path}/moves", move=PASS))


def test_with_a_player_seat_a_wrong_key_is_reported_before_other_errors(ada):
    ada.key = OWN_KEY
    for seats in ([ada.seat, AI], [ada.seat], [7, {"kind": "player"}]):
        assert refusal(ada.post("/v1/matches", game="vigo", seats=seats)) == (401, "unauthorized")
    ok(ada.post("/v1/matches", game="vigo", seats=[GUEST, AI]))


@pytest.mark.parametrize(
    "route", ["me", "me/turns", "me/invitations", "me/matches", "queue"], ids=str
)
def test_a_seats_token_is_no_key(api, route):
    for headers in ({}, bearer(api.create().tokens[0])):
        assert refusal(api.get(f"/v1/{route}", headers=headers)) == (401, "unauthorized")


def test_a_key_moves_only_its_players_seat(ada, bo):
    table = ada.create(GUEST, ada.seat)
    assert table.created["status"] == "playing"
    assert refusal(table.move(1, DOWN)) == (409, "not_your_turn")
    for route in ("moves", "resign", "decline"):
        assert refusal(bo.post(f"{table.path}/{route}", move=DOWN)) == (403, "forbidden")
    assert bo.get(table.path)["seq"] == 0


def test_a_reserved_seat_is_seen_and_taken_by_its_player_alone(ada, bo, cy):
    table = ada.create(seat_of("bO"), ada.seat)
    assert table.created["seats"] == [{**bo.seat, "reserved": True}, ada.seat]
    assert table.created["status"] == "waiting"
    assert bo.get("/v1/me/invitations")["matches"] == [table.get()]
    assert ada.get("/v1/me/invitations")["matches"] == []
    for reply in (table.join(name="Bo"), cy.post(f"{table.path}/join")):
        assert refusal(reply) == (409, "match_full")

    joined = ok(bo.post(f"{table.path}/join"))
    assert (joined["seat"], joined["status"], joined["seats"][0]) == (0, "playing", bo.seat)
    assert ok(bo.post(f"{table.path}/join")) == joined
    assert bo.get("/v1/me/invitations")["matches"] == []
    table.tokens[0] = joined["token"]
    ok(table.move(0, DOWN))


def test_a_players_invitations_have_a_limit(ada, bo, monkeypatch):
    monkeypatch.setattr(invitations, "MAX_INVITATIONS", 2)
    tables = [ada.create(ada.seat, bo.seat) for _ in range(2)]
    reply = ada.post("/v1/matches", game="vigo", seats=[ada.seat, bo.seat])
    assert refusal(reply) == (429, "rate_limited")
    assert reply.json()["limit"] == "invitations_per_player"
    bo.create(bo.seat, AI)
    ok(bo.post(f"{tables[0].path}/decline"))
    ada.create(ada.seat, bo.seat)


def test_nobody_is_seated_without_their_key(api, ada):
    assert api.create(ada.seat, AI).created["seats"][0] == {**ada.seat, "reserved": True}


def test_a_player_takes_one_seat_at_most(ada, bo):
    table = ada.create(OPEN, ada.seat, OPEN, bo.seat)
    assert ok(ada.post(f"{table.path}/join"))["seat"] == 1
    assert [ok(bo.post(f"{table.path}/join"))["seat"] for _ in range(2)] == [3, 3]
    assert table.get()["seats"] == [OPEN, ada.seat, OPEN, bo.seat]


def test_declining_calls_the_match_off_for_everybody(api, ada, bo, cy):
    table = ada.create(ada.seat, bo.seat, cy.seat)
    assert refusal(ada.post(f"{table.path}/decline")) == (403, "forbidden")
    declined = ok(bo.call("POST", f"{table.path}/decline", text=1))
    assert declined["status"] == "aborted"
    assert declined["texts"] == ["Bo declines to play. The match is called off."]
    assert cy.turns()["invitations"] == ada.turns()["live"] == []
    assert refusal(cy.post(f"{table.path}/join")) == (409, "match_over")
    report = ok(api.get(f"{table.path}/audit"))
    assert (report["valid"], report["complete"]) == (True, True)


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"seats": [seat_of("Nobody"), AI]}, "seats.0.name"),
        ({"seats": [seat_of("Ada"), seat_of("ada")]}, "seats"),
        ({"seats": [seat_of("Ada"), AI], "seed": "mine"}, "seed"),
        ({"seats": [{**seat_of("Ada"), "reserved": False}, AI]}, "seats.0.reserved"),
        ({"seats": [seat_of("Ada"), AI], "rated": True}, "rated"),
    ],
)
def test_seats_that_a_player_cannot_have_are_refused(ada, terms, field):
    assert list(ada.post("/v1/matches", game="vigo", **terms).json()["fields"]) == [field]


def test_a_history_has_the_matches_in_which_a_player_took_a_seat(api, ada, bo, fake_time):
    def public(**query):
        return [it["id"] for it in ok(api.get("/v1/matches", params=query))["matches"]]

    def later(table):
        fake_time.now += 1
        return table

    first = later(ada.create(ada.seat, GUEST))
    unlisted = later(ada.create(ada.seat, GUEST, listed=False))
    joined = later(api.create(GUEST, OPEN, game="vigo"))
    ok(ada.post(f"{joined.path}/join"))
    later(bo.create(bo.seat, ada.seat))
    api.create({**GUEST, "name": "Ada"}, GUEST)
    ok(first.resign(0))

    assert public(player="ADA") == [joined.id, first.id]
    assert public(player="Ada", game="vigo") == [joined.id]
    assert public(player="Nobody") == []
    assert ada.history() == [joined.id, unlisted.id, first.id]
    assert ada.history(status="finished") == [first.id]
    assert ada.history(cursor=ada.get("/v1/me/matches", limit=2)["next"]) == [first.id]


def test_a_name_in_any_script_works_in_a_path_and_in_a_seat(api):
    player = Player(api, "\u5c71\u7530 \u0905\u0928\u093f\u0932")
    assert ok(api.get(f"/v1/players/{player.name}")) == player.get("/v1/me")
    assert player.create(player.seat, AI).created["status"] == "playing"
