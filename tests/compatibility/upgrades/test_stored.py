"""What users stored with any release opens whole, and its matches go on."""

import gzip
import json
import sys
from functools import partial

import pytest

from doubloon import __version__
from doubloon.games import current_games
from doubloon.logfiles import read_log
from doubloon.logfiles.backups import Saved, read_saved
from doubloon.logfiles.writer import escape_non_ascii
from doubloon.matches import match_view, replay
from doubloon.matches.audit import audit
from doubloon.matches.players import player_id
from doubloon.services.restore import Restorer
from doubloon.store import Store, connect, keys
from doubloon.store.feed.feed import START
from doubloon.store.operations.migrations import migrate
from doubloon.store.work.outbox import Work
from tests.compatibility.record import ONE_WORKER, RELEASES, extract
from tests.support import ROOT
from tests.support.client import GUEST, Table, bearer, ok, refusal
from tests.support.jobs import queued_jobs, run_worker
from tests.support.logs import ALL_OK
from tests.support.processes import Command, ExternalStore, Server, run
from tests.support.waiting import eventually

# Fields that are not compared. A deadline is postponed by the time that the server was down.
CHANGING = ("deadline", "tokens")
# The store and a backup have these, and a log does not.
BESIDE_THE_LOG = ("created_by", "rematch")
INCOMPLETE = 3
LIVE = ("waiting", "playing")
# Release 1.0 rated a match in which nobody moved. That is its only result, and is void today.
VOIDED = {"1.0.0": {"ratings": {}, "record": {"matches": 0, "wins": 0}, "players": []}}


class Release:
    def __init__(self, folder):
        self.folder = folder
        kept = json.loads(gzip.decompress((folder / "answers.json.gz").read_bytes()))
        self.keys, self.matches, self.answers = kept["keys"], kept["matches"], kept["answers"]
        # Release 1.0 had none of these.
        self.tournaments, self.receipts = kept.get("tournaments", {}), kept.get("receipts", [])
        self.webhook_secrets, self.feed = kept.get("webhook_secrets", {}), kept.get("feed")

    def log(self, name):
        return gzip.decompress((self.folder / f"logs/{name}.ndjson.gz").read_bytes())

    def tournament_file(self, name):
        return self.folder / f"tournaments/{name}.ndjson.gz"

    def saved_matches(self):
        with (self.folder / "backup.ndjson.gz").open("rb") as backup:
            yield from (it for it in read_saved(backup) if isinstance(it, Saved))

    def extract_data(self, directory):
        extract(self.folder / "data.tar.gz", directory)


@pytest.fixture(params=sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return Release(request.param)


def without_new_fields(now, then):
    """`now` without the fields that it has gained since."""
    if isinstance(now, dict) and isinstance(then, dict):
        kept = {key: without_new_fields(now[key], then[key]) for key in then if key in now}
        return kept | {key: then[key] for key in CHANGING if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_fields, now, then))
    return now


def with_todays_ratings(then, release):
    voided = VOIDED.get(release.folder.name, {})
    return then | {key: voided[key] for key in then.keys() & voided.keys()}


def test_this_release_has_fixtures():
    assert (RELEASES / __version__).is_dir(), "run `make fixtures`"


def test_its_logs_audit_and_replay_to_the_same_matches(release):
    for name, match in release.matches.items():
        entries = list(read_log([release.log(name)]))
        report = audit(entries, match["hash"])
        over = match["status"] in ("finished", "aborted")
        assert (report.fault, report.complete) == (None, over), name
        logged = {key: value for key, value in match.items() if key not in BESIDE_THE_LOG}
        assert without_new_fields(match_view(replay(entries)), logged) == logged


@pytest.mark.parametrize(
    "file", sorted(RELEASES.glob("*/tournaments/*")), ids=lambda it: str(it.relative_to(RELEASES))
)
def test_its_tournaments_files_audit(file, tmp_path):
    done = run("audit", file, "--json", cwd=tmp_path)
    status = INCOMPLETE if file.name.startswith(("open", "running")) else 0
    assert (done.returncode, json.loads(done.stdout)["valid"]) == (status, True)


def test_its_data_directory_opens_whole_and_plays_on(release, short_dir):
    release.extract_data(short_dir)
    with Server(short_dir, *ONE_WORKER, "--ai-workers", 0) as server:
        tickets = ok(server.api.get("/v1/queue", headers=bearer(release.keys["Ada"])))["tickets"]
        assert [ticket["ticket"] for ticket in tickets] == ["waiting"]
        check_and_play_on(server, release, short_dir)


def test_its_data_directory_opens_whole_after_a_kill_at_each_step_of_the_migration(
    release, short_dir
):
    release.extract_data(short_dir)
    data = short_dir / "data"
    with ExternalStore(data, "--appendonly", "yes", "--appendfsync", "always") as store:
        with connect(store.url) as redis:
            is_old = int(redis.get(keys.FORMAT)) < keys.STORE_FORMAT
        script = [
            "-m",
            "tests.compatibility.upgrades.killed_migration",
            store.url,
            data / "archive",
        ]
        done = run(*script, cwd=ROOT, program=sys.executable)
        assert done.returncode == 0, done.stderr
        assert int(done.stdout) > (len(release.matches) if is_old else 0)
    with Server(short_dir, *ONE_WORKER, "--ai-workers", 0) as server:
        check_and_play_on(server, release, short_dir)


@pytest.mark.parametrize("source", ["data directory", "backup"])
@pytest.mark.parametrize("version", sorted({it.name for it in RELEASES.iterdir()} - {"1.0.0"}))
def test_its_feed_is_kept(version, source, short_dir, monkeypatch):
    # The fixtures outlive the feed's retention, so no server can show this.
    monkeypatch.setattr("doubloon.store.feed.feed.RETENTION_DAYS", 36_500)
    release, data = Release(RELEASES / version), short_dir / "data"
    if source == "backup":
        data.mkdir()
    else:
        release.extract_data(short_dir)
    with ExternalStore(data, "--appendonly", "yes") as external, connect(external.url) as redis:
        migrate(redis, store := Store(redis, archive_dir=data / "archive"))
        if source == "backup":
            restorer = Restorer(store, keep_secrets=True)
            for saved in release.saved_matches():
                restorer.restore(saved, lambda _: False)
        items = store.feed.read(START, 1000, None).items
    assert without_new_fields(items, release.feed) == release.feed != []


def test_the_jobs_that_it_left_in_the_queues_do_their_work(release, short_dir, caplog):
    release.extract_data(short_dir)
    with (
        Server(short_dir, *ONE_WORKER, "--ai-workers", 0) as server,
        connect(server.store_url) as redis,
    ):
        store, table = Store(redis), Table(server.api, release.matches["ai-to-move"])
        assert Work.AI in queued_jobs(store)
        # No sweeper runs here, so the release's own job must make the AI's move.
        run_worker(store, redis)
        assert table.get()["turn"] == 1
        assert (redis.keys("rq:job:*"), caplog.messages) == ([], [])


def test_its_backup_imports_whole_and_plays_on(release, short_dir):
    backup = release.folder / "backup.ndjson.gz"
    imported = run("import", backup, "--keep-secrets", "--data-dir", "data", cwd=short_dir)
    assert imported.returncode == 0, imported.stderr
    with Server(short_dir, *ONE_WORKER, "--ai-workers", 0) as server:
        check_and_play_on(server, release, short_dir)


def test_its_backups_live_matches_get_fresh_secrets_and_still_audit(release, store):
    restorer = Restorer(store, keep_secrets=False)
    for saved in release.saved_matches():
        if saved.secret:
            restorer.restore(saved, lambda _: False)
            now = store.backups.read_match(saved.id)
            report = audit(list(map(json.loads, now.entries)), secret=now.secret)
            assert (report.fault, report.reseeds[-1]) == (None, len(saved.entries))
    # The running tournament has one live match.
    live = sum(it["status"] in LIVE for it in release.matches.values())
    assert restorer.reseeded == live + ("running" in release.tournaments)


def check_and_play_on(server, release, directory):
    api = server.api
    tables = {name: Table(api, match) for name, match in release.matches.items()}
    for name, table in tables.items():
        assert without_new_fields(table.get(), table.created) == table.created
        assert api.get(f"{table.path}/log").content == escape_non_ascii(release.log(name))
    for answer in release.answers:
        reply = ok(api.get(answer["path"], headers=answer["key"] and bearer(answer["key"])))
        expected = with_todays_ratings(answer["reply"], release)
        assert without_new_fields(reply, expected) == expected
        assert reply.get("ratings", {}).keys() == expected.get("ratings", {}).keys()
    void = release.folder.name in VOIDED
    assert ok(api.get(f"{tables['rated'].path}/rating"))["status"] == ("counted", "void")[void]
    assert refusal(api.post("/v1/players", json={"name": "Gone"})) == (409, "name_taken")
    check_tournaments_and_secrets(server, release, directory)

    tables["waiting"].tokens[1] = ok(tables["waiting"].join())["token"]
    worker = ["worker", "--archive-dir", server.data_dir / "archive"]
    with Command(directory, worker, "Working for", DOUBLOON_REDIS_URL=server.store_url) as workers:
        for name, table in tables.items():
            if table.created["status"] in LIVE:
                play_to_an_end(table)
            elif name in current_games():
                terms = {"at": 20, "seats": [GUEST] * len(table.tokens)}
                play_to_an_end(Table(api, ok(api.post(f"{table.path}/forks", json=terms))))
        me = partial(api.get, "/v1/me", headers=bearer(release.keys["Ada"]))
        eventually(lambda: ok(me())["record"]["matches"] == 2 - void, "a rating")
        if "running" in release.tournaments:
            finish_tournament(server, release, directory)
    assert "Traceback" not in server.output + workers.output


def check_tournaments_and_secrets(server, release, directory):
    for name, cup_id in release.tournaments.items():
        then = gzip.decompress(release.tournament_file(name).read_bytes())
        assert server.api.get(f"/v1/tournaments/{cup_id}/logs").content == then
    with connect(server.store_url) as redis:
        for name, secret in release.webhook_secrets.items():
            assert Store(redis).webhooks.find(player_id(name)).secret == secret
    if release.receipts:
        (directory / "receipts").write_text("\n".join(release.receipts))
        backup, options = release.folder / "backup.ndjson.gz", ("--keys", server.url, "--json")
        done = run("audit", backup, "--receipt", "receipts", *options, cwd=directory, no_proxy="*")
        statuses = [it["status"] for it in json.loads(done.stdout)["receipts"]]
        assert (done.returncode, statuses) == (INCOMPLETE, ["holds"] * len(release.receipts))


def finish_tournament(server, release, directory):
    api, path = server.api, f"/v1/tournaments/{release.tournaments['running']}"

    def play_what_waits():
        for match in ok(api.get(f"{path}/matches"))["matches"]:
            if match["status"] == "waiting":
                for action, name in [*(("join", it) for it in release.keys), ("resign", "Ada")]:
                    headers = bearer(release.keys[name])
                    ok(api.post(f"/v1/matches/{match['id']}/{action}", headers=headers))
        return ok(api.get(path))["status"] == "finished"

    eventually(play_what_waits, "the tournament's end")
    standings = ok(api.get(f"{path}/standings"))["standings"]
    assert [(it["points"], it["forfeits"]) for it in standings] == [(3, 0), (1, 0)]
    done = run("audit", f"{server.url}{path}/logs", cwd=directory, no_proxy="*")
    assert "The tournament is valid and complete" in done.stdout


def play_to_an_end(table):
    table.play_on(5)
    assert "clock" not in {entry["by"] for entry in table.log()}
    for seat, token in enumerate(table.tokens):
        if token and table.get()["status"] != "finished":
            ok(table.resign(seat))
    report = ok(table.api.get(f"{table.path}/audit", params={"head": table.created["hash"]}))
    assert (report["complete"], report["checks"]) == (True, ALL_OK)
