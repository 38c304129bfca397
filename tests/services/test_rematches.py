"""POST /v1/matches/ID/rematch."""

import httpx
import pytest

from doubloon.api import create_app
from doubloon.games import current_games
from doubloon.limits.policy import Policy
from doubloon.limits.rates import DEFAULT_RATES, Rate
from doubloon.matches.audit import audit
from doubloon.services import deletion
from doubloon.store import Store
from doubloon.store.log.archive import Archive
from tests.support.client import AI, DOWN, GUEST, OPEN, Api, Table, bearer, ok, refusal
from tests.support.players import ranked, table_of
from tests.support.redis_probes import keys_mentioning
from tests.support.spec import check_reply

pytestmark = pytest.mark.both_stores

ANN, BEN = {**GUEST, "name": "Ann"}, {**GUEST, "name": "Ben"}
TERMS = ("game", "rules", "options", "turn_seconds", "listed")


@pytest.fixture
def archive_dir(tmp_path):
    Archive(tmp_path / "archive").create()
    return tmp_path / "archive"


@pytest.fixture
def second_process(redis, archive_dir):
    """Returns a function that makes another web worker, with a cache of its own."""

    def start(**policy):
        app = create_app(Store(redis, archive_dir=archive_dir), policy=Policy(**policy))
        return Api(transport=httpx.WSGITransport(app), event_hooks={"response": [check_reply]})

    return start


def ended(api, *seats, **terms):
    table = api.create(*seats, **terms)
    ok(table.resign(0))
    return table


def test_two_guests_get_one_match_with_their_seats_swapped(api):
    old = ended(api, ANN, BEN)
    assert old.get()["rematch"] is None
    ann = ok(old.rematch(0))
    assert (ann["status"], ann["seat"]) == ("waiting", 1)
    assert ann["seats"] == [{**BEN, "reserved": True}, ANN]
    ben = ok(old.rematch(1))
    assert (ben["id"], ben["status"], ben["seat"]) == (ann["id"], "playing", 0)
    assert (ben["seats"], ben["rematch"]) == ([BEN, ANN], None)
    assert old.get()["rematch"] == ann["id"]
    new = Table(api, {**ben, "tokens": [ben["token"], ann["token"]]})
    assert len({*old.tokens, *new.tokens}) == 4
    assert refusal(new.move(1, DOWN)) == (409, "not_your_turn")
    ok(new.move(0, DOWN))
    assert refusal(api.get(new.path, headers=bearer(old.tokens[0]))) == (401, "unauthorized")


@pytest.mark.parametrize("game", current_games())
def test_the_terms_stay_and_the_log_audits(api, work, game):
    old = api.create(GUEST, {**AI, "level": "random"}, game=game, turn_seconds=77, listed=False)
    ok(old.resign(0))
    new = old.play_again()
    assert [new.created[term] for term in TERMS] == [old.created[term] for term in TERMS]
    assert new.created["seats"] == [{**AI, "level": "random"}, GUEST]
    new.play_on(3, work)
    ok(new.resign(1))
    report = audit(new.log())
    assert (report.valid, report.complete, new.log()[0]["events"][0]["format"]) == (True, True, 1)


def test_options_stay(api):
    old = ended(api, game="star-of-africa", options={"max_rounds": 50})
    assert ok(old.rematch(0))["options"]["max_rounds"] == 50


def test_a_log_that_reserves_a_guests_seat_is_format_2_and_audits(api):
    new = ended(api, ANN, BEN).play_again()
    ok(new.resign(0))
    report = audit(new.log())
    assert (report.valid, report.complete, new.log()[0]["events"][0]["format"]) == (True, True, 2)


def test_each_seat_moves_on_by_one_until_all_are_back(api, ada):
    table = ada.create(GUEST, ada.seat, GUEST, {**AI, "level": "random"})
    first = table.created["seats"]
    for turns in range(1, 5):
        for seat, token in enumerate(table.tokens):
            if token and table.get()["status"] != "finished":
                ok(table.resign(seat))
        table = table.play_again()
        assert table.created["seats"] == first[-turns:] + first[:-turns]


def test_asking_again_changes_nothing_and_gives_the_same_token(api):
    old = ended(api)
    first = [ok(old.rematch(seat)) for seat in (0, 0, 1)]
    assert first[0] == first[1]
    again = [ok(old.rematch(seat)) for seat in (0, 1)]
    assert [it["token"] for it in again] == [first[0]["token"], first[2]["token"]]
    assert {it["seq"] for it in again} == {1}


@pytest.mark.parametrize("stranger", [{}, {"name": "Ben"}])
def test_a_stranger_cannot_take_a_seat_that_is_kept(api, ada, stranger):
    old = ended(api, ANN, {**GUEST, **stranger})
    new = Table(api, {**ok(old.rematch(0)), "tokens": []})
    for reply in (new.join(**stranger), ada.post(f"{new.path}/join")):
        assert refusal(reply) == (409, "match_full")
        assert "rematch" in reply.json()["detail"]
    assert refusal(ada.post(f"{old.path}/rematch")) == (403, "forbidden")
    assert refusal(api.post(f"{old.path}/rematch")) == (401, "unauthorized")
    assert new.get()["seq"] == 0


def test_a_match_must_be_over(api):
    table = api.create(GUEST, GUEST, GUEST)
    ok(table.resign(0))
    assert refusal(table.rematch(0)) == (409, "match_not_over")


def test_a_player_is_invited_and_may_join_or_ask(api, ada, bo, cy):
    old = ranked(ada, bo, cy)
    new = ok(ada.post(f"{old.path}/rematch"))
    assert (new["rated"], bo.turns()["invitations"]) == (False, [new["id"]])
    joined = ok(bo.post(f"/v1/matches/{new['id']}/join"))
    assert ok(bo.post(f"{old.path}/rematch")) == joined
    assert ok(cy.post(f"{old.path}/rematch"))["status"] == "playing"


def test_a_declined_rematch_is_shown_to_whoever_asks_later(ada, bo, cy):
    old = ranked(ada, bo, cy)
    new = ok(ada.post(f"{old.path}/rematch"))
    ok(bo.post(f"/v1/matches/{new['id']}/decline"))
    late = ok(cy.post(f"{old.path}/rematch"))
    assert (late["id"], late["status"], late["token"]) == (new["id"], "aborted", None)


def test_a_players_seat_token_asks_too_and_the_new_one_goes_with_their_key(api, ada):
    old = api.create(GUEST, OPEN)
    old.tokens[1] = ok(ada.post(f"{old.path}/join"))["token"]
    ok(old.resign(0))
    new = old.play_again()
    assert new.created["seats"][0] == ada.seat
    ok(new.move(0, DOWN))
    ok(ada.post("/v1/me/key"))
    assert refusal(new.resign(0)) == (401, "unauthorized")


def test_the_dice_are_new_after_a_seeded_match(api):
    old = ended(api, seed="known")
    new = old.play_again()
    commitments = [it.log()[0]["command"]["commitment"] for it in (old, new)]
    assert (new.created["seeded"], len(set(commitments))) == (False, 2)


def test_a_forks_rematch_starts_from_the_beginning(api):
    parent = api.short_match()
    fork = Table(api, ok(api.post(f"{parent.path}/forks", json={"at": 2, "seats": [GUEST] * 2})))
    ok(fork.resign(0))
    new = fork.play_again().created
    assert (new["parent"], new["state"]) == (None, parent.created["state"])


def test_an_open_seat_stays_open(api):
    assert ok(ended(api, GUEST, OPEN).rematch(0))["seats"] == [OPEN, GUEST]


def test_a_seat_that_nobody_could_claim_is_refused(api, store, ada, bo):
    asked = ok(ended(api).rematch(0))
    unanswered = Table(api, {**asked, "tokens": [None, asked["token"]]})
    ok(unanswered.resign(1))
    reply = unanswered.rematch(1)
    assert (refusal(reply)[0], "never took their seat" in reply.text) == (422, True)
    old = ranked(ada, bo)
    deletion.delete_player(store, "Bo")
    reply = ada.post(f"{old.path}/rematch")
    assert (refusal(reply)[0], "Bo has been deleted" in reply.text) == (422, True)


@pytest.mark.parametrize("cached", ["never", "live", "over", "compacted"])
def test_another_process_shows_the_rematch_whatever_it_had_cached(
    api, work, second_process, cached
):
    old, other = api.create(), second_process()
    if cached == "live":
        ok(other.get(old.path))
    ok(old.resign(0))
    if cached == "compacted":
        work()
    if cached in ("over", "compacted"):
        ok(other.get(old.path))
    new = old.play_again()
    listed = ok(other.get("/v1/matches", params={"status": "finished"}))["matches"]
    assert [it["rematch"] for it in (*listed, ok(other.get(old.path)))] == [new.id] * 2


def test_whoever_loses_the_race_joins_the_winners_match(api, store, second_process, monkeypatch):
    old, create, won = ended(api), store.events.create, []

    def after_the_rival(draft):
        won.append(ok(Table(second_process(), old.created).rematch(1)))
        return create(draft)

    monkeypatch.setattr(store.events, "create", after_the_rival)
    lost = ok(old.rematch(0))
    assert (lost["id"], lost["status"]) == (won[0]["id"], "playing")
    assert len(ok(api.get("/v1/matches"))["matches"]) == 2


def test_archiving_keeps_the_link_and_players_can_still_ask(api, store, second_process, ada, bo):
    before, after = ranked(ada, bo), ranked(ada, bo)
    first = before.play_again()
    ok(first.resign(0))
    for table in (before, after, first):
        store.removal.archive(table.id)
        table.get()
    second = after.play_again()
    assert table_of(second.id, ada, bo).get()["status"] == "playing"
    for process in (api, second_process()):
        assert [ok(process.get(it.path))["rematch"] for it in (before, after)] == [
            first.id,
            second.id,
        ]


def test_an_archived_match_says_why_a_guest_has_no_rematch(store, ada):
    old = ada.create(ada.seat, GUEST)
    ok(old.resign(0))
    store.removal.archive(old.id)
    replies = [old.rematch(0), old.rematch(1)]
    assert [refusal(it)[0] for it in replies] == [422, 403]
    assert all("archived" in it.json()["detail"] for it in replies)


@pytest.mark.parametrize("archived", [False, True])
def test_deleting_either_match_removes_the_link(api, store, redis, ada, archived):
    old = ada.create(ada.seat, AI)
    ok(old.resign(0))
    first = old.play_again()
    ok(first.resign(1))
    for table in (old, first) if archived else ():
        store.removal.archive(table.id)
    deletion.delete_matches(store, [first.id])
    assert (old.get()["rematch"], keys_mentioning(redis, first.id)) == (None, [])
    second = old.play_again()
    deletion.delete_matches(store, [old.id])
    assert keys_mentioning(redis, old.id) == []
    assert store.backups.read_match(second.id).rematch_of is None


def test_only_creating_it_counts_as_a_match(api, second_process):
    limited = second_process(rate_limits={**DEFAULT_RATES, "matches_per_address": Rate(1, 3600)})
    first, second = (Table(limited, ended(api).created) for _ in range(2))
    ok(first.rematch(0))
    assert second.rematch(0).json()["limit"] == "matches_per_address"
    assert second.get()["rematch"] is None
    assert ok(first.rematch(1))["status"] == "playing"


def test_on_a_closed_server_a_guest_needs_the_access_key_to_create_it(api, second_process, ada, bo):
    closed = second_process(access_key="sesame")
    guests = Table(closed, ended(api).created)
    assert guests.rematch(0).json()["needs"] == "access_key"
    ok(guests.rematch(0, {"X-Access-Key": "sesame"}))
    assert ok(guests.rematch(1))["status"] == "playing"
    ok(Table(closed, ranked(ada, bo).created).rematch(0))
