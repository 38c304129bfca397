"""Tournaments through `export`, `import`, `rebuild` and `delete`."""

import pytest

from doubloon.cli.admin.delete import delete_command
from doubloon.cli.admin.export import export_command
from doubloon.cli.admin.rebuild import rebuild_command
from doubloon.matches.refusals import RefusedError
from doubloon.services.deletion import delete_tournament
from doubloon.store import Store, keys
from doubloon.store.log.archive import Archive
from doubloon.store.operations.backups import Backups
from doubloon.tournaments.audit import audit_tournament
from doubloon_workers.processes.archiver import archive_old
from doubloon_workers.processes.sweeper import sweep
from tests.support.client import ok, refusal
from tests.support.players import Player
from tests.support.redis_probes import keys_mentioning
from tests.support.tournaments import PATH, Cup, points_and_forfeits, split_file

pytestmark = [pytest.mark.both_stores, pytest.mark.usefixtures("commands_use_test_store")]

ALL_PLAYED = {"Ada": (4, 0), "Bo": (2, 0), "Cy": (0, 0)}


@pytest.fixture
def archive_dir(tmp_path):
    Archive(tmp_path / "archive").create()
    return tmp_path / "archive"


@pytest.fixture
def organiser(api):
    return Player(api, "Organiser")


@pytest.fixture
def swept(store, work):
    def sweep_and_work():
        sweep(store)
        work()

    return sweep_and_work


@pytest.fixture
def cup(organiser, ada, bo, cy, work):
    """It has one result, and one match that waits for its players."""
    cup = Cup(organiser, ada, bo, cy)
    ok(cup.start())
    work()
    cup.play_round_of_matches([*cup.players])
    work()
    return cup


def play_to_the_end(api, cup, swept):
    cup.play_out(swept)
    own, logs = split_file(cup.download())
    assert audit_tournament(own).status == "finished"
    assert cup.standings("points", "forfeits") == points_and_forfeits(logs) == ALL_PLAYED
    assert {it["id"] for it in ok(api.get("/v1/matches"))["matches"]} == logs.keys()


def test_tournaments_of_every_status_come_back_as_they_were(
    api, redis, export, restore, swept, cup, organiser, ada, bo
):
    finished, cancelled = Cup(organiser, ada, bo), Cup(organiser, ada, listed=False)
    ok(finished.start())
    finished.play_out(swept)
    ok(organiser.call("DELETE", cancelled.path))
    cups = [cup, finished, cancelled, Cup(organiser, bo, format="swiss")]

    def shown():
        lists = [ok(api.get(PATH, params={"status": it})) for it in ("", "open", "running")]
        own = [it.get("/v1/me/tournaments") for it in (organiser, ada, bo)]
        return lists, own, [(it.get(), it.get("/standings"), it.download()) for it in cups]

    before, backup = shown(), export()
    redis.flushall()
    assert "4 tournaments: 4 added" in restore(backup, "--keep-secrets")
    assert "4 tournaments: 4 already there" in restore(backup, "--keep-secrets")
    swept()
    assert (shown(), export()) == (before, backup)


@pytest.mark.parametrize("state", ["waiting", "not counted", "not created"])
def test_a_running_one_goes_on_after_a_restore(api, redis, export, restore, swept, cup, state):
    [live] = cup.matches("waiting")
    if state == "not counted":
        cup.play_round_of_matches([*cup.players])
    if state == "not created":
        redis.delete(*keys.log_and_private(live["id"]))
    backup = export()
    redis.flushall()
    restore(backup)
    play_to_the_end(api, cup, swept)
    assert {it["created_by"] for it in cup.matches()} == {"Organiser"}


@pytest.mark.parametrize("event", ["play", "cancellation", "withdrawal"])
def test_what_happens_during_an_export_leaves_no_stray_or_lost_match(
    api, redis, export, restore, swept, cup, organiser, monkeypatch, event
):
    seated = cup.matches("waiting")[0]["seats"][0]["name"]
    events = {
        "play": lambda: cup.play_round_of_matches([*cup.players]),
        "cancellation": lambda: ok(organiser.call("DELETE", cup.path)),
        "withdrawal": lambda: ok(organiser.call("DELETE", f"{cup.path}/entries", name=seated)),
    }
    read, meanwhile = Backups.read_match, [events[event]]

    def read_after_more_play(backups, match_id):
        if meanwhile:
            meanwhile.pop()()
            swept()
        return read(backups, match_id)

    monkeypatch.setattr(Backups, "read_match", read_after_more_play)
    backup = export()
    redis.flushall()
    restore(backup)
    cup.play_out(swept)
    assert cup.standings("points", "forfeits") == ALL_PLAYED
    assert len(ok(api.get("/v1/matches"))["matches"]) == 6 + (event == "cancellation")


def test_an_older_backup_changes_nothing_and_a_newer_one_extends_it(
    api, redis, export, restore, swept, cup
):
    older = export()
    cup.play_out(swept)
    newer, finished = export(), cup.get()
    assert "1 tournament: 1 already there with later moves" in restore(older)
    redis.flushall()
    restore(older, "--keep-secrets")
    assert "1 tournament: 1 brought up to date" in restore(newer)
    assert ok(api.get(PATH, params={"status": "finished"}))["tournaments"] == [finished]
    assert ok(api.get(PATH, params={"status": "running"}))["tournaments"] == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"ranks":[1,2],"forfeited"', b'"ranks":[2,1],"forfeited"', "it was changed"),
        (b'"player","name":"Organiser"', b'"player","name":"Other"', "Organiser was not imported"),
    ],
)
def test_one_that_was_changed_or_lacks_a_player_is_refused(
    api, redis, export, restore, swept, cup, old, new, cause
):
    cup.play_out(swept)
    backup = export().replace(old, new, 1)
    redis.flushall()
    assert cause in restore(backup, status=1)
    assert refusal(api.get(cup.path)) == (404, "not_found")


def test_its_published_file_imports_as_a_data_set(api, redis, restore, swept, cup):
    cup.play_out(swept)
    published = cup.download()
    redis.flushall()
    stderr = restore(published)
    assert ("1 left out" in stderr, "6 matches: 6 added" in stderr) == (True, True)
    swept()
    assert refusal(api.get(cup.path)) == (404, "not_found")


def test_rebuild_brings_back_its_lists_and_its_lost_work(api, call, redis, swept, cup, ada):
    cup.play_round_of_matches([*cup.players])
    before = ok(api.get(PATH)), ada.get("/v1/me/tournaments")
    redis.delete(*redis.keys("*:index:*"), *redis.keys("*:outbox:*"), keys.TOURNAMENTS_DUE)
    redis.zadd(keys.tournament_list(None, "open"), {f"{cup.created['created_at']}-{cup.id}": 0})
    redis.zadd(keys.tournament_list(None, None), {f"{1:013}-{'a' * 24}": 0})
    assert "2 removed" in call(rebuild_command).stderr
    assert (ok(api.get(PATH)), ada.get("/v1/me/tournaments")) == before
    assert "0 added, 0 removed" in call(rebuild_command).stderr
    play_to_the_end(api, cup, swept)


def test_a_damaged_one_is_named_by_export_and_rebuild_and_can_be_replaced(
    api, call, redis, export, restore, swept, cup
):
    backup = export()
    redis.lset(keys.tournament_entries(cup.id), 2, "{}")
    for command in ([export_command, "other"], [rebuild_command]):
        result = call(*command)
        assert (result.exit_code, f"Tournament {cup.id}" in result.stderr) == (1, True)
    assert "delete that first" in restore(backup, status=1)
    assert call(delete_command, "tournament", cup.id).exit_code == 0
    restore(backup)
    play_to_the_end(api, cup, swept)


def test_deleting_one_leaves_no_trace_of_it_or_its_matches(api, call, redis, swept, cup, organiser):
    other, ids = Cup(organiser), [cup.id, *(it["id"] for it in cup.matches())]
    assert f"{cup.id} and its 2 matches" in call(delete_command, "tournament", cup.id).stderr
    swept()
    assert [key for it in ids for key in keys_mentioning(redis, it)] == []
    assert refusal(api.get(cup.path)) == (404, "not_found")
    assert ok(api.get(PATH))["tournaments"] == [other.get()]
    assert call(delete_command, "tournament", cup.id).exit_code == 1


def test_a_deleted_player_leaves_it_and_a_deleted_organiser_cancels_it(call, swept, cup):
    call(delete_command, "player", "Cy")
    assert (cup.standings("withdrawn")["Cy"], cup.get()["status"]) == ((True,), "running")
    call(delete_command, "player", "Organiser")
    swept()
    assert (cup.get()["cancel_reason"], cup.matches("waiting", "playing")) == ("operator", [])


def test_deleting_a_player_with_their_matches_takes_only_their_own_tournaments(
    api, call, cup, organiser, cy
):
    own, listing, other = Cup(cy), Cup(organiser, players=["cy", "Bo"]), Cup(organiser)
    stderr = call(delete_command, "player", "Cy", "--with-matches").stderr
    assert [api.get(it.path).status_code for it in (own, cup, listing)] == [404, 200, 200]
    assert [f"{it.id} names the player" in stderr for it in (cup, listing, other)] == [1, 1, 0]


def test_rebuild_does_not_bring_back_a_deleted_match_of_a_cancelled_one(api, call, swept, cup):
    [live] = cup.matches("waiting")
    ok(cup.organiser.call("DELETE", cup.path))
    swept()
    call(delete_command, "match", live["id"])
    call(rebuild_command)
    swept()
    assert refusal(api.get(f"/v1/matches/{live['id']}")) == (404, "not_found")


def test_an_archived_one_is_read_listed_exported_and_deleted_as_before(
    api, call, redis, store, archive_dir, export, restore, swept, cup, ada
):
    def shown():
        return cup.get(), cup.get("/standings"), cup.download(), ok(api.get(PATH))

    cup.play_out(swept)
    before, still_open = shown(), Cup(ada, listed=False)
    archive_old(store, 0)
    assert all(":index:" in key for key in keys_mentioning(redis, cup.id))
    assert redis.exists(keys.tournament_entries(still_open.id))
    assert shown() == before
    store.tournaments.forget(cup.id)
    assert (shown(), ok(cup.enter(ada))["status"]) == (before, "finished")

    redis.delete(*redis.keys("*:index:*"))
    call(rebuild_command)
    assert all(":index:" in key for key in keys_mentioning(redis, cup.id))
    backup = export()
    assert (shown(), "2 tournaments: 2 already there" in restore(backup)) == (before, True)
    assert call(delete_command, "tournament", cup.id).exit_code == 0
    assert (list(archive_dir.rglob("*.gz")), keys_mentioning(redis, cup.id)) == ([], [])
    restore(backup)
    assert shown() == before


def test_a_cancelled_one_is_archived_only_once_its_matches_are_aborted(redis, store, swept, cup):
    ok(cup.organiser.call("DELETE", cup.path))
    archive_old(store, 0)
    swept()
    assert cup.matches("waiting") == []
    archive_old(store, 0)
    assert not redis.exists(keys.tournament_entries(cup.id))


def test_deleting_never_takes_one_in_a_missing_archive_for_gone(
    api, store, archive_dir, swept, cup
):
    cup.play_out(swept)
    archive_old(store, 0)
    listed, away = ok(api.get(PATH)), archive_dir.rename(archive_dir.with_name("unmounted"))
    with pytest.raises(RefusedError, match="in the archive"):
        delete_tournament(store, cup.id)
    away.rename(archive_dir)
    assert ok(api.get(PATH)) == listed


def test_without_its_archive_an_archived_one_is_unavailable_and_not_missing(redis, store, ada):
    cup = Cup(ada)
    ok(ada.call("DELETE", cup.path))
    archive_old(store, 0)
    with pytest.raises(RefusedError, match="in the archive"):
        Store(redis).tournaments.load(cup.id)
    assert "--archive-dir" in Store(redis).removal.why_no_archive()
