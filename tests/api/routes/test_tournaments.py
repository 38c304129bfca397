"""The routes of tournaments. tests/services/tournaments plays whole ones."""

import csv
import io

import httpx
import pytest

from doubloon.api import create_app
from doubloon.limits.policy import Policy
from doubloon.services.tournaments import organising
from doubloon.store import Store, keys
from doubloon.store.log.records import now
from doubloon.store.tournaments import logs
from doubloon.tournaments import rules
from tests.support.client import Api, bearer, ok, refusal
from tests.support.players import Player
from tests.support.tournaments import PATH, Cup

pytestmark = pytest.mark.both_stores

TERMS = {"name": "Cup", "game": "vigo", "format": "swiss"}
ONCE = {"Idempotency-Key": "k" * 32}


def ids(page):
    return [it["id"] for it in page["tournaments"]]


def test_a_new_tournament_has_the_default_terms(api, ada):
    reply = ada.post(PATH, **TERMS, seats=None, players=None)
    defaults = {"seats": 2, "rounds": None, "players": None, "ai": [], "starts_at": None}
    clocks = {"turn_seconds": 60, "join_seconds": 60, "on_timeout": "forfeit"}
    rest = {"max_concurrent": 1, "listed": True, "status": "open", "organiser": "Ada"}
    assert reply.status_code == 201
    assert reply.json().items() >= {**TERMS, **defaults, **clocks, **rest, "entrants": []}.items()
    assert ok(api.get(reply.headers["Location"])) == reply.json()


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"name": ""}, "name"),
        ({"name": "a\nb"}, "name"),
        ({"game": "go"}, "game"),
        ({"format": "knockout"}, "format"),
        ({"seats": 1}, "seats"),
        ({"seats": 7}, "seats"),
        ({"rounds": 0}, "rounds"),
        ({"rounds": 21}, "rounds"),
        ({"options": {"max_rounds": 5}}, "options.max_rounds"),
        ({"players": []}, "players"),
        ({"players": ["Bo", "bo"]}, "players"),
        ({"players": ["Bo", "a@b"]}, "players.1"),
        ({"players": [f"P{it}" for it in range(1001)]}, "players"),
        ({"format": "round-robin", "players": [f"P{it}" for it in range(142)]}, "players"),
        ({"ai": ["casual"] * 2}, "ai"),
        ({"ai": ["best"]}, "ai.0"),
        ({"starts_at": 1_900_000_000}, "starts_at"),
        ({"starts_at": 9 * 10**12}, "starts_at"),
        ({"join_seconds": 0}, "join_seconds"),
        ({"on_timeout": "wait"}, "on_timeout"),
        ({"max_concurrent": 101}, "max_concurrent"),
    ],
)
def test_a_bad_term_is_named(api, ada, terms, field):
    reply = ada.post(PATH, **TERMS | terms)
    assert (refusal(reply)[0], list(reply.json()["fields"])) == (422, [field])
    assert ids(ok(api.get(PATH))) == []


def test_a_list_of_the_most_and_longest_names_fits(ada):
    names = [f"{number:04}" + "\u00e9" * 60 for number in range(1000)]
    assert ok(ada.post(PATH, **TERMS, players=names))["players"] == names


def test_a_list_with_a_name_that_a_stranger_could_register_is_unlisted_by_default(ada, bo):
    def is_listed(*players, **terms):
        return Cup(ada, players=players, **terms).created["listed"]

    assert is_listed("Ada", "bo")
    assert not is_listed("Ada", "Cy")
    assert is_listed("Ada", "Cy", listed=True)


def test_long_terms_count_against_the_daily_limit_by_their_size(store, ada, monkeypatch):
    monkeypatch.setattr(store.capacity, "matches_per_day", lambda: 100)
    Cup(ada, format="swiss", players=[f"{number:064}" for number in range(1000)])
    assert ada.post(PATH, **TERMS).json()["limit"] == "daily_matches_per_address"


def test_the_same_idempotency_key_gives_the_same_tournament(api, ada, bo):
    def create(player, **terms):
        return api.post(PATH, json=TERMS | terms, headers=bearer(player.key) | ONCE)

    first = ok(create(ada))
    assert ok(create(ada, seats=2)) == first
    assert list(create(ada, seats=3).json()["fields"]) == ["Idempotency-Key"]
    assert ids(ok(api.get(PATH))) == [first["id"]]
    assert ok(create(bo))["id"] != first["id"]


def test_entering_and_withdrawing_are_safe_to_repeat(ada, bo):
    cup = Cup(ada, ai=["random"])
    assert [ok(cup.enter(bo))["entrants"] for _ in range(2)] == [["ai:random", "Bo"]] * 2
    assert ids(bo.get("/v1/me/tournaments")) == [cup.id]
    for _ in range(2):
        assert ok(bo.call("DELETE", f"{cup.path}/entries"))["entrants"] == ["ai:random"]
    assert (ids(bo.get("/v1/me/tournaments")), cup.get()["seq"]) == ([], 2)
    assert ok(cup.enter(bo))["entrants"] == ["ai:random", "Bo"]


def test_only_those_on_the_list_may_enter_however_it_spells_them(ada, bo, cy):
    cup = Cup(ada, players=[" BO ", "Di"])
    assert ok(cup.enter(bo))["entrants"] == ["Bo"]
    assert refusal(cup.enter(cy)) == (403, "forbidden")


@pytest.mark.parametrize("how", [{"name": "bo"}, {"body": {"name": "bo"}}])
def test_a_player_whom_the_organiser_removes_stays_out(ada, bo, how):
    cup = Cup(ada, ada, bo)
    for _ in range(2):
        assert ok(ada.call("DELETE", f"{cup.path}/entries", **how))["entrants"] == ["Ada"]
    assert refusal(cup.enter(bo)) == (403, "forbidden")


@pytest.mark.parametrize(
    "how", [{"name": ""}, {"name": "Cy"}, {"name": "Bo", "body": {"name": "Ada"}}]
)
def test_an_unclear_removal_removes_nobody(ada, bo, how):
    cup = Cup(ada, ada, bo)
    assert refusal(ada.call("DELETE", f"{cup.path}/entries", **how))[0] == 422
    assert cup.get()["entrants"] == ["Ada", "Bo"]


@pytest.mark.parametrize(
    ("method", "route"), [("POST", "/start"), ("DELETE", ""), ("DELETE", "/entries?name=Cy")]
)
def test_only_the_organiser_starts_cancels_and_removes(api, ada, bo, cy, method, route):
    cup = Cup(ada, bo, cy)
    for headers, expected in [({}, 401), (bearer("wrong"), 401), (bearer(bo.key), 403)]:
        assert refusal(api.request(method, cup.path + route, headers=headers))[0] == expected
    assert refusal(api.request(method, f"{PATH}/{'a' * 24}{route}")) == (404, "not_found")
    assert cup.get()["seq"] == 2


def test_it_starts_once_a_table_can_be_filled_and_then_takes_nobody_new(ada, bo, cy, work):
    cup = Cup(ada, bo)
    assert refusal(cup.start()) == (409, "too_few_entrants")
    ok(cup.enter(cy))
    assert ok(cup.start()) == ok(cup.start()) == ok(cup.enter(bo))
    assert refusal(ada.post(f"{cup.path}/entries")) == (409, "tournament_started")
    cup.play_out(work)
    assert ok(cup.enter(bo))["status"] == cup.get(wait=300)["status"] == "finished"
    for route in ("", "/entries?name=Bo"):
        reply = cup.api.delete(cup.path + route, headers=bearer(ada.key))
        assert refusal(reply) == (409, "tournament_over")


def test_the_order_of_entry_decides_nothing(api, ada):
    players = [Player(api, f"P{number}") for number in range(16)]
    cup = Cup(ada, *players)
    drawn = ok(cup.start())["entrants"]
    assert drawn != [*cup.players]
    assert sorted(drawn) == sorted(cup.players)


def test_a_player_cannot_grow_its_log_for_ever(ada, bo):
    cup = Cup(ada)
    for _ in range(10):
        ok(cup.enter(bo))
        ok(bo.call("DELETE", f"{cup.path}/entries"))
    assert refusal(cup.enter(bo)) == (403, "forbidden")
    ok(cup.enter(ada))


@pytest.mark.parametrize(
    ("limit", "most"), [("MAX_ENTRANTS", 2), ("MAX_MATCHES", 5), ("MAX_OPEN_ENTRIES", 2)]
)
def test_a_full_tournament_takes_no_more(ada, bo, cy, monkeypatch, limit, most):
    monkeypatch.setattr(rules, limit, most)
    assert refusal(Cup(ada, ada, bo).enter(cy)) == (409, "tournament_full")


@pytest.mark.parametrize("whose", ["PLAYER", "ADDRESS"])
def test_unfinished_tournaments_are_limited(ada, bo, monkeypatch, whose):
    monkeypatch.setattr(organising, f"MAX_UNFINISHED_PER_{whose}", 1)
    first, second = Cup(ada), ada if whose == "PLAYER" else bo
    assert refusal(second.post(PATH, **TERMS)) == (429, "rate_limited")
    ok(ada.call("DELETE", first.path))
    ok(second.post(PATH, **TERMS))


def test_an_entry_counts_as_the_matches_that_it_adds(store, ada, bo, cy, monkeypatch):
    monkeypatch.setattr(store.capacity, "matches_per_day", lambda: 100)
    assert Cup(ada, ada, bo, rounds=60).enter(cy).json()["limit"] == "daily_matches_per_address"


def test_a_closed_server_asks_the_organiser_for_its_key_but_no_entrant(store, ada, bo):
    app = create_app(store, policy=Policy(access_key="sesame"))
    closed, headers = Api(transport=httpx.WSGITransport(app)), bearer(ada.key)
    assert closed.post(PATH, json=TERMS, headers=headers).json()["needs"] == "access_key"
    created = ok(closed.post(PATH, json=TERMS, headers=headers | {"X-Access-Key": "sesame"}))
    ok(closed.post(f"{PATH}/{created['id']}/entries", headers=bearer(bo.key)))


def test_lists_are_newest_first_and_leave_out_the_unlisted(api, fake_time, ada, bo):
    def new(**terms):
        fake_time.now += 1
        return Cup(ada, **terms)

    vigo, cancelled, unlisted, newest = new(game="vigo"), new(), new(listed=False), new()
    ok(ada.call("DELETE", cancelled.path))
    first = ok(api.get(PATH, params={"limit": 2}))
    second = ok(api.get(PATH, params={"limit": 2, "cursor": first["next"]}))
    assert (ids(first), ids(second), second["next"]) == ([newest.id, cancelled.id], [vigo.id], None)
    assert ids(ok(api.get(PATH, params={"status": "open"}))) == [newest.id, vigo.id]
    assert ids(ok(api.get(PATH, params={"game": "vigo", "status": "open"}))) == [vigo.id]
    assert ids(ada.get("/v1/me/tournaments")) == [newest.id, unlisted.id, cancelled.id, vigo.id]
    assert ids(bo.get("/v1/me/tournaments")) == []


def test_its_matches_come_in_pages_and_by_player_or_round(ada, bo, cy, work):
    cup = Cup(ada, ada, bo, cy, rounds=2, listed=False)
    ok(cup.start())
    cup.play_out(work)
    every, first = cup.matches(), cup.get("/matches", limit=7)
    second = cup.get("/matches", limit=7, cursor=first["next"])
    assert (len(every), first["matches"] + second["matches"], second["next"]) == (12, every, None)
    assert cup.get("/matches", round=2)["matches"] == every[6:]
    assert cup.get("/matches", player="bo")["matches"] == [
        it for it in every if any(seat["name"] == "Bo" for seat in it["seats"])
    ]
    assert cup.get("/matches", player="Nobody")["matches"] == []
    assert ok(cup.api.get("/v1/matches"))["matches"] == []


@pytest.mark.parametrize(
    "ask", [{"headers": {"Accept": "text/csv"}}, {"params": {"format": "csv"}}]
)
def test_names_stay_text_in_csv(api, ada, work, ask):
    plain = ["Zo\u00eb O'Neil", "e", "R2-D2", "May", "Marco 5"]
    mistaken = ["-1-A1", "007", "1e5", "3-4", "TRUE", "'t Hart", "March 5", "SEPT2", "1 Jan"]
    cup = Cup(ada, *(Player(api, name) for name in plain + mistaken))
    reply = api.get(f"{cup.path}/standings", **ask)
    assert reply.headers["Content-Type"] == "text/csv; charset=utf-8"
    rows = list(csv.DictReader(io.StringIO(reply.text, newline="")))
    assert [it["name"] for it in rows] == plain + [f"'{it}" for it in mistaken]
    assert list(rows[0]) == list(cup.get("/standings")["standings"][0])
    assert (rows[0]["rank"], rows[0]["points"], rows[0]["withdrawn"]) == ("1", "0", "false")


def test_a_process_catches_up_in_pages_and_starts_again_after_a_failover(
    api, redis, store, ada, bo, cy, monkeypatch
):
    monkeypatch.setattr(logs, "ENTRIES_PER_ROUND_TRIP", 2)
    cup, other = Cup(ada), Store(redis).tournaments
    other.load(cup.id)
    for player in (ada, bo, cy):
        ok(cup.enter(player))
    assert other.load(cup.id).active == ["Ada", "Bo", "Cy"]
    assert len(cup.log()) == 4
    redis.rpop(keys.tournament_entries(cup.id))
    ok(cup.enter(Player(api, "Di")))
    assert other.load(cup.id).active == ["Ada", "Bo", "Di"]


def test_the_least_recently_used_tournament_leaves_the_cache(store, ada, monkeypatch):
    monkeypatch.setattr(logs, "MAX_CACHED_TOURNAMENTS", 2)
    first, second = (store.tournaments.load(Cup(ada).id) for _ in range(2))
    store.tournaments.load(first.id)
    Cup(ada, starts_at=now() + 1000)
    assert store.tournaments.load(first.id) is first
    assert store.tournaments.load(second.id) is not second
