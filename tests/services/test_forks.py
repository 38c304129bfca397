"""Playing on from an entry of a finished match."""

import pytest

from doubloon.matches import command_schemas
from tests.support.client import AI, DOWN, GUEST, OPEN, PASS, Table, ok, refusal
from tests.support.logs import ALL_OK, GAME_IDS, ndjson

pytestmark = pytest.mark.both_stores


def played_a_little(table, moves=4):
    for _ in range(moves):
        match = table.get()
        ok(table.move(match["turn"], match["legal_moves"][0]))
    ok(table.resign(0))
    return table


def try_fork(table, at, seats=(GUEST, GUEST), **fields):
    return table.api.post(f"{table.path}/forks", json={"at": at, "seats": seats, **fields})


def fork(table, at, seats=(GUEST, GUEST)):
    reply = try_fork(table, at, seats)
    child = Table(table.api, ok(reply))
    assert (reply.status_code, reply.headers["Location"]) == (201, child.path)
    return child


def audited_alone(table):
    report = ok(table.api.post("/v1/audits", content=ndjson(table.log())))
    assert (report["checks"], report["match"]) == (ALL_OK, table.id)
    return report


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_fork_starts_from_its_parents_position_after_any_entry(api, game):
    parent = played_a_little(api.create(game=game))
    log = parent.log()
    for at in range(len(log) - 1):
        child, then = fork(parent, at), parent.get(at=at)
        for field in ("game", "status", "options", "turn", "state", "legal_moves"):
            assert child.created[field] == then[field]
        assert child.get() | {"tokens": child.tokens} == child.created
        *history, fork_entry = child.log()
        assert history == log[: at + 1]
        event = fork_entry["events"][0]
        assert event.keys() - log[0]["events"][0].keys() == {"parent", "parent_secret"}
        assert (event["type"], event["match"], event["parent"]) == (
            "match_forked",
            child.id,
            parent.id,
        )
        assert event["parent_secret"] == log[-1]["events"][-1]["secret"]
        assert event["commitment"] != log[0]["events"][0]["commitment"]
    assert parent.log() == log


@pytest.mark.parametrize("game", GAME_IDS)
@pytest.mark.parametrize("at", [1, 3, 5], ids=["before the fork entry", "at it", "past it"])
def test_a_fork_of_a_fork_audits_on_its_own(api, game, at):
    child = played_a_little(fork(played_a_little(api.create(game=game)), 2))
    grandchild = played_a_little(fork(child, at))
    audited_alone(child)
    assert audited_alone(grandchild)["parent"] == grandchild.get()["parent"] == child.id
    assert grandchild.get()["parent_seq"] == at


def test_ais_take_over_at_once_and_scoring_that_was_due_is_done(api, work):
    parent = api.create(GUEST, AI)
    parent.play_out(work)
    scoring = next(entry["seq"] for entry in parent.log() if entry["by"] == "server")
    for at, status in [(3, "playing"), (scoring - 1, "scoring")]:
        child = fork(parent, at, [AI, AI])
        assert (child.created["status"], child.tokens) == (status, [None, None])
        child.play_out(work)
        audited_alone(child)


def test_an_open_seat_waits_for_somebody_to_join(api):
    child = fork(api.short_match(), 2, [GUEST, OPEN])
    assert child.created["status"] == "waiting"
    child.tokens[1] = ok(child.join(name="Cy"))["token"]
    assert ok(child.move(1, DOWN))["seats"][1]["name"] == "Cy"
    ok(child.resign(1))
    audited_alone(child)


def test_a_seat_that_had_resigned_plays_again(api, work):
    parent = api.create(GUEST, GUEST, GUEST)
    ok(parent.resign(0))
    ok(parent.resign(1))
    child = fork(parent, 1, [GUEST] * 3)
    work()
    ok(child.move(0, DOWN))
    assert child.play_out(work)["result"]
    audited_alone(child)


def test_the_parents_tokens_and_moves_count_for_nothing(api):
    parent = api.short_match()
    child = fork(parent, 2)
    # The parent's entry 1 is this seat's same move, but this is not a retry.
    assert refusal(child.move(0, DOWN, seq=0)) == (409, "stale_seq")
    first = ok(child.move(1, DOWN, seq=3))
    assert ok(child.move(1, DOWN, seq=3)) == first
    child.tokens = parent.tokens
    assert refusal(child.move(1, PASS)) == (401, "unauthorized")


def test_a_seeded_match_forks_with_dice_that_nobody_knows(api):
    parent = api.short_match(seed="known")
    one, other = fork(parent, 2), fork(parent, 2)
    assert not one.created["seeded"]
    assert one.log()[-1]["events"][0]["commitment"] != other.log()[-1]["events"][0]["commitment"]


def test_a_fork_is_listed_as_its_parent_is_and_sorted_by_its_own_creation_time(api):
    parent = api.short_match()
    fork(api.short_match(listed=False), 2)
    child = fork(parent, 2)
    assert [it["id"] for it in ok(api.get("/v1/matches"))["matches"]] == [child.id, parent.id]


def test_a_match_that_is_not_finished_does_not_fork_as_that_would_show_its_secret(api):
    live, aborted = api.create(), api.create(GUEST, OPEN)
    ok(live.move(0, DOWN))
    ok(aborted.resign(0))
    for table, status in [(live, "playing"), (aborted, "aborted")]:
        reply = try_fork(table, 0)
        assert refusal(reply) == (422, "invalid_request")
        assert f"this one is {status}" in reply.json()["detail"]


@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [
        ({"at": 5}, "at"),
        ({"at": -1}, "at"),
        ({"at": 1.5}, "at"),
        ({"at": None}, "at"),
        ({"seats": [GUEST] * 3}, "seats"),
        ({"seats": [GUEST, {"kind": "cat"}]}, "seats.1.kind"),
        ({"seed": "mine"}, "seed"),
    ],
)
def test_bad_terms_are_named_and_make_no_match(api, store, fields, at_fault):
    parent = api.short_match()
    reply = try_fork(parent, **{"at": 2, **fields})
    assert refusal(reply) == (422, "invalid_request")
    assert list(reply.json()["fields"]) == [at_fault]
    assert store.backups.match_ids() == [parent.id]


def test_forking_an_unknown_match_is_not_found(api):
    assert refusal(api.post(f"/v1/matches/{'a' * 24}/forks", json={})) == (404, "not_found")


def test_forks_of_forks_have_a_limit(api, monkeypatch):
    monkeypatch.setattr(command_schemas, "MAX_ANCESTORS", 2)
    table = api.short_match()
    for at in (1, 2):
        table = fork(table, at)
        ok(table.resign(0))
    assert "at most 2 forks" in try_fork(table, 3).json()["fields"]["at"][0]
    assert fork(table, 2).created["parent"] == table.id


@pytest.mark.parametrize(
    ("parent_listed", "seat", "asked", "listed"),
    [
        (True, GUEST, None, True),
        (True, GUEST, False, False),
        (True, OPEN, None, False),
        (True, OPEN, True, True),
        (False, GUEST, None, False),
    ],
)
def test_a_fork_is_listed_as_asked_and_by_default_without_an_open_seat(
    api, parent_listed, seat, asked, listed
):
    terms = {"at": 2, "seats": [GUEST, seat], "listed": asked}
    made = ok(api.post(f"{api.short_match(listed=parent_listed).path}/forks", json=terms))
    assert (made["listed"], made["id"] in api.get("/v1/matches").text) == (listed, listed)
    assert ok(api.get(f"/v1/matches/{made['id']}/audit"))["valid"]


def test_no_fork_publishes_an_unlisted_parent(api):
    terms = {"at": 2, "seats": [GUEST, GUEST]}
    private = Table(
        api, ok(api.post(f"{api.short_match().path}/forks", json=terms | {"listed": False}))
    )
    ok(private.resign(0))
    # Entry 2 belongs to the listed match from which the unlisted one was forked.
    assert not ok(api.post(f"{private.path}/forks", json=terms))["listed"]
    refused = api.post(f"{private.path}/forks", json=terms | {"listed": True})
    assert list(refused.json()["fields"]) == ["listed"]
