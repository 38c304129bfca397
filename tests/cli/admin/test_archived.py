"""Matches that have gone to the archive, through the API and the commands."""

import gzip
import re
import shutil
from pathlib import Path

import pytest

from doubloon.cli.admin.delete import delete_command
from doubloon.cli.admin.export import export_command
from doubloon.cli.admin.rebuild import rebuild_command
from doubloon.cli.admin.restore import import_command
from doubloon.cli.audit.command import audit_command
from doubloon.store import StoreError, keys
from doubloon.store.log import archive
from doubloon.store.operations import removal
from doubloon_workers.processes.archiver import archive_old
from tests.support.client import AI, DOWN, GUEST, frames, ok, refusal
from tests.support.metrics import metric_value
from tests.support.players import queued, ranked
from tests.support.redis_probes import keys_mentioning
from tests.support.sample_matches import create_sample_matches

pytestmark = [pytest.mark.both_stores, pytest.mark.usefixtures("commands_use_test_store")]


@pytest.fixture
def archive_dir(tmp_path):
    archive.Archive(tmp_path / "archive").create()
    return tmp_path / "archive"


def file_of(archive_dir, table):
    return archive_dir / table.id[:2] / f"{table.id}.ndjson.gz"


def traces_outside_lists(redis, match_id):
    """The feed is a list too: it keeps an archived match's items."""
    return [key for key in keys_mentioning(redis, match_id) if not re.search(":list:|:feed:", key)]


def snapshot(api, table):
    routes = ("", "?at=2", "/log", "/audit", "/events?after=1&text=1")
    return [api.get(table.path + route).content for route in routes]


def test_only_matches_that_ended_long_enough_ago_leave_the_store(api, redis, store, fake_time):
    tables = create_sample_matches(api)
    fake_time.now += 86_400_000
    recent = api.short_match()
    fake_time.now += 86_400_000 - 1
    archive_old(store, 2)
    assert store.archive.match_ids() == []
    fake_time.now += 1
    archive_old(store, 2)
    gone = {tables.finished.id, tables.unlisted.id, tables.aborted.id}
    assert set(store.archive.match_ids()) == gone
    assert [traces_outside_lists(redis, match_id) for match_id in gone] == [[]] * 3
    listed = {it["id"] for it in ok(api.get("/v1/matches"))["matches"]}
    assert listed == {it.id for it in [*vars(tables).values(), recent]} - {tables.unlisted.id}
    assert metric_value(api, "matches_archived_total") == 3


def test_an_archived_match_reads_streams_forks_and_is_analysed_as_before(api, store, work):
    table = api.short_match()
    before = snapshot(api, table)
    archive_old(store, 0)
    assert snapshot(api, table) == before
    assert table.get(0) == table.get()
    with table.stream(after=3) as reply:
        assert [it["id"] for it in frames(reply.iter_lines()) if "id" in it] == ["4", "5"]
    ok(api.post(f"{table.path}/forks", json={"at": 2, "seats": [GUEST, AI]}))
    assert api.get(f"{table.path}/analysis").status_code == 202
    work()
    assert api.get(f"{table.path}/analysis").status_code == 200
    assert refusal(table.move(0, DOWN)) == (409, "match_over")


def test_an_archive_file_is_the_downloaded_log_and_is_private(api, store, archive_dir, call):
    table = api.short_match()
    log, file = api.get(f"{table.path}/log").content, file_of(archive_dir, table)
    archive_old(store, 0)
    assert gzip.decompress(file.read_bytes()) == log
    assert call(audit_command, file).exit_code == 0
    assert [it for it in [archive_dir, *archive_dir.rglob("*")] if it.stat().st_mode & 0o077] == []


@pytest.mark.parametrize("step", ["the file", "the removal"])
def test_a_failure_while_archiving_loses_nothing(api, store, redis, fake_time, monkeypatch, step):
    def fail(*_, **__):
        raise OSError("No space left on device") if step == "the file" else StoreError

    table = api.short_match()
    before = snapshot(api, table)
    with monkeypatch.context() as patch:
        patch.setattr(
            *((archive, "atomic_write") if step == "the file" else (store.events, "remove")), fail
        )
        with pytest.raises((OSError, StoreError)):
            archive_old(store, 0)
    assert redis.exists(keys.log(table.id))
    fake_time.now += removal.PAUSE_MS
    archive_old(store, 0)
    assert (traces_outside_lists(redis, table.id), snapshot(api, table)) == ([], before)


def test_a_damaged_log_stays_in_the_store_and_blocks_no_other(api, store, redis):
    damaged, sound = api.short_match(), api.short_match()
    redis.xdel(keys.log(damaged.id), "2-1")
    archive_old(store, 0)
    assert store.archive.match_ids() == [sound.id]
    assert [notice.match for notice in store.set_aside.all()] == [damaged.id]


def test_a_damaged_file_is_set_aside_and_a_removed_one_is_not_found(api, store, archive_dir):
    damaged, removed = api.short_match(), api.short_match()
    archive_old(store, 0)
    removed.get()
    file_of(archive_dir, damaged).write_bytes(file_of(archive_dir, damaged).read_bytes()[:-9])
    file_of(archive_dir, removed).unlink()
    assert [api.get(it.path).status_code for it in (damaged, removed)] == [500, 404]
    assert "archive is damaged" in next(store.set_aside.all()).cause


def test_results_are_rated_before_archiving_and_a_backup_has_the_archive_too(
    api, store, redis, archive_dir, export, restore, call, ada, bo
):
    def board():
        return ok(api.get("/v1/games/deep-sea/leaderboard"))["players"]

    tables = [ranked(ada, bo), ranked(bo, ada), ranked(ada, bo), queued(ada, bo)]
    ok(tables[-1].resign(0))
    archive_old(store, 0)
    before, backup = board(), export()
    assert [player["matches"] for player in before] == [3, 3]
    assert "0 added, 0 removed" in call(rebuild_command).stderr
    assert "4 already there" in restore(backup)
    history = ada.history()
    assert set(history) == {table.id for table in tables}

    redis.flushall()
    shutil.rmtree(archive_dir)
    assert "4 added" in restore(backup)
    assert (board(), ada.history()) == (before, history)
    assert (redis.keys("*:log:*"), set(store.archive.match_ids())) == ([], set(history))


@pytest.mark.parametrize("way", ["rebuild", "import"])
def test_archived_matches_come_back_into_the_lists(
    api, store, redis, export, restore, call, way, ada, bo
):
    table = ranked(ada, bo)
    archive_old(store, 0)
    backup = export()
    redis.delete(*redis.keys("*:list:*"))
    assert ada.history() == []
    if way == "import":
        restore(backup)
    else:
        assert "12 added" in call(rebuild_command).stderr
    assert ada.history() == [it["id"] for it in ok(api.get("/v1/matches"))["matches"]] == [table.id]


def test_an_archived_match_can_be_deleted(api, store, redis, archive_dir, call, ada, bo):
    table = ranked(ada, bo)
    archive_old(store, 0)
    table.get()
    assert call(delete_command, "match", table.id).exit_code == 0
    assert not file_of(archive_dir, table).exists()
    assert redis.keys("*:list:*") == []
    assert refusal(api.get(table.path)) == (404, "not_found")
    assert ok(api.get("/v1/players/Ada"))["ratings"] == {}


def test_nothing_takes_an_empty_directory_for_the_archive(api, store, archive_dir, call):
    table = api.short_match()
    archive_old(store, 0)
    shutil.rmtree(archive_dir)
    archive_dir.mkdir()
    with pytest.raises(StoreError, match="--archive-dir"):
        archive_old(store, 0)
    commands = [(export_command, "backup"), (delete_command, "match", table.id), (rebuild_command,)]
    for result in (call(*command) for command in commands):
        assert result.exit_code == 1
        assert "--archive-dir" in result.stderr
    assert metric_value(api, "archive_missing") == 1
    for route in ("", "/log"):
        assert refusal(api.get(table.path + route)) == (503, "unavailable")
    (archive_dir / archive.MARK).touch()
    assert metric_value(api, "archive_missing") == 0
    assert refusal(api.get(table.path)) == (404, "not_found")
    assert call(export_command, "backup").exit_code == 0


@pytest.mark.parametrize("goes_missing", ["before the import", "during it"])
def test_an_old_backup_revives_no_match_of_a_missing_archive(
    api, store, archive_dir, call, monkeypatch, goes_missing
):
    table = api.create()
    assert call(export_command, "backup").exit_code == 0
    ok(table.resign(0))
    log = table.log()
    archive_old(store, 0)
    away = archive_dir.rename(archive_dir.with_name("unmounted"))
    if goes_missing == "during it":
        monkeypatch.setattr("doubloon.cli.admin.restore.require_archive", lambda store: None)
    result = call(import_command, "backup")
    assert (result.exit_code, "archive" in result.stderr) == (1, True)
    away.rename(archive_dir)
    assert table.log() == log


@pytest.mark.parametrize("command", ["rebuild", "delete match", "delete player"])
def test_a_command_that_loses_the_archive_meanwhile_fails_and_keeps_its_matches(
    api, store, archive_dir, call, monkeypatch, ada, bo, command
):
    table = ranked(ada, bo)
    archive_old(store, 0)
    log, away = table.log(), archive_dir.with_name("unmounted")

    def unmount(*_):
        archive_dir.rename(away)

    def unmount_first(label, match_ids, total):
        unmount()
        return match_ids

    if command == "delete match":
        monkeypatch.setattr("doubloon.cli.admin.delete.require_archive", unmount)
        result = call(delete_command, "match", table.id)
    elif command == "delete player":
        monkeypatch.setattr("doubloon.cli.admin.delete.progress", unmount_first)
        result = call(delete_command, "player", "Bo", "--with-matches")
    else:
        monkeypatch.setattr("doubloon.cli.admin.rebuild.progress", unmount_first)
        result = call(rebuild_command)
    assert (result.exit_code, "archive" in result.stderr) == (1, True)
    away.rename(archive_dir)
    assert (table.log(), ada.history()) == (log, [table.id])


@pytest.mark.parametrize(
    "command",
    [(export_command, "backup"), (delete_command, "player", "Bo", "--with-matches")],
    ids=["export", "delete"],
)
def test_an_archive_that_goes_missing_before_it_is_listed_is_not_taken_for_empty(
    store, archive_dir, call, monkeypatch, ada, bo, command
):
    ranked(ada, bo)
    archive_old(store, 0)
    match_ids = archive.Archive.match_ids

    def unmount_first(self):
        shutil.rmtree(archive_dir, ignore_errors=True)
        return match_ids(self)

    monkeypatch.setattr(archive.Archive, "match_ids", unmount_first)
    result = call(*command)
    assert (result.exit_code, "--archive-dir" in result.stderr) == (1, True)
    assert not Path("backup").exists()


@pytest.mark.parametrize("options", [(), ("--finished",)], ids=["backup", "data set"])
def test_an_export_fails_if_the_archive_goes_missing_meanwhile(
    api, store, archive_dir, call, monkeypatch, options
):
    api.short_match()
    archive_old(store, 0)
    assert call(export_command, "file", *options).exit_code == 0
    whole = Path("file").read_bytes()

    def unmount_first(label, match_ids, total):
        shutil.rmtree(archive_dir)
        return match_ids

    monkeypatch.setattr("doubloon.cli.admin.export.progress", unmount_first)
    result = call(export_command, "file", *options)
    assert (result.exit_code, "archive" in result.stderr) == (1, True)
    assert Path("file").read_bytes() == whole


def test_a_match_that_cannot_be_written_blocks_no_other(api, store, archive_dir, fake_time):
    tables = [api.short_match() for _ in range(20)]
    blocked = {table.id for table in tables if table.id[:2] == tables[0].id[:2]}
    (archive_dir / tables[0].id[:2]).touch()
    with pytest.raises(FileExistsError):
        archive_old(store, 0)
    assert {table.id for table in tables} - set(store.archive.match_ids()) == blocked
    assert metric_value(api, "job_failures_total", work="archive") == len(blocked)


def test_a_file_that_cannot_be_read_just_now_is_not_called_damaged(
    api, store, archive_dir, call, monkeypatch
):
    table = api.short_match()
    archive_old(store, 0)
    file_of(archive_dir, table).unlink()
    file_of(archive_dir, table).mkdir()
    live = api.create()
    moves = [{"match": it.id, "token": it.tokens[0], "move": DOWN} for it in (table, live)]
    results = ok(api.post("/v1/moves", json={"moves": moves}))["results"]
    assert [it["status"] for it in results] == [503, 200]
    monkeypatch.setattr(store.uptime, "record_failure", lambda: pytest.fail("the clocks stop"))
    assert refusal(api.get(table.path)) == (503, "unavailable")
    assert (call(export_command, "backup").exit_code, store.set_aside.count()) == (1, 0)


def test_a_killed_archivers_temporary_file_is_removed(api, store, archive_dir):
    (archive_dir / ".doubloon-x.part").touch()
    api.short_match()
    archive_old(store, 0)
    assert list(archive_dir.rglob("*.part")) == []
