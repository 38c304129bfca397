"""`make fixtures` saves this release's data and programs in releases/, for later ones to test.

The keys, tokens and secrets are those of a throwaway server.
"""

import gzip
import json
import signal
import sys
import tarfile
import tempfile
from pathlib import Path

from doubloon import __version__
from doubloon.games import current_games
from doubloon.store import connect
from tests.support import ROOT
from tests.support.client import AI, GUEST, OPEN, Table, bearer, ok
from tests.support.logs import NAME
from tests.support.manual import code_blocks
from tests.support.metrics import metric_value
from tests.support.players import Player, queued, ranked
from tests.support.processes import Server, run
from tests.support.tournaments import Cup
from tests.support.waiting import eventually

RELEASES = Path(__file__).parent / "releases"
ONE_WORKER = ("--web-workers", 1)
# These files name the machine that made them, and are made again when they are needed.
NOT_DATA = ("lock", "store.log", "store.sock", "__pycache__")
PROGRAMS = ("client/doubloon_client", "examples/bot.py", "examples/bot.mjs", "examples/bot.sh")
# Nothing calls it: only the server without workers allows its network.
WEBHOOK = {"url": "http://127.0.0.1:9/hook", "events": ["ended"]}
WITHOUT_WORKERS = (
    "--ai-workers",
    0,
    "--queue-turn-seconds",
    600,
    "--webhook-networks",
    "127.0.0.1",
)


def record(folder, scratch):
    tables = _from_another_server(scratch)
    with Server(scratch, *ONE_WORKER, "--archive-after-days", 0) as server:
        players = [Player(server.api, name) for name in ("Ada", NAME, "Gone")]
        tables["archived"] = server.api.short_match()
        cups = {"archived": _finished_cup(*players[:2])}
        archive = server.data_dir / "archive"
        eventually(lambda: any(archive.glob(f"tournaments/**/{cups['archived'].id}*")))
        eventually(lambda: metric_value(server.api, "matches_archived_total") == 4)
        receipts = [ok(server.api.get(f"{tables['archived'].path}/receipt"))["receipt"]]
    _run_on_store(scratch, "rotate-key")
    with Server(scratch, *ONE_WORKER) as server:
        _use(server, *players)
        tables |= _with_workers(server.api, *players)
        cups |= _cups(*players[:2])
        receipts.append(ok(server.api.get(f"{tables['rated'].path}/receipt"))["receipt"])
        _run_on_store(scratch, "delete", "player", "Gone")
    with Server(scratch, *ONE_WORKER, *WITHOUT_WORKERS) as server:
        _use(server, *players, *tables.values(), *cups.values())
        _rewrite_aof(server)
        secrets = {NAME: ok(players[1].call("PUT", "/v1/me/webhook", WEBHOOK))["secret"]}
        tables |= _without_workers(server.api, tables, *players[:2])
        kept = {"receipts": receipts, "webhook_secrets": secrets}
        _write_answers(folder, server.api, tables, cups, players[:2], kept)
        _run_on_store(scratch, "export", folder / "backup.ndjson.gz")
        server.stop(signal.SIGKILL)
    with tarfile.open(folder / "data.tar.gz", "w:gz") as archive:
        archive.add(scratch / "data", "data", filter=_filter_member)


def record_programs(folder, scratch):
    """Keeps what a user of this release has copied: the client, the bots and the verifier."""
    [verifier] = code_blocks("docs/log-format.md", "python")
    (scratch / "verifier.py").write_text(verifier, encoding="utf-8")
    with tarfile.open(folder / "programs.tar.gz", "w:gz") as archive:
        archive.add(scratch / "verifier.py", "verifier.py", filter=_filter_member)
        for name in PROGRAMS:
            archive.add(ROOT / name, name, filter=_filter_member)


def extract(path, directory):
    with tarfile.open(path) as archive:
        # Python has no `filter` argument before 3.11.4.
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(directory)


def _run_on_store(directory, *arguments):
    done = run(*arguments, "--data-dir", "data", cwd=directory)
    assert done.returncode == 0, done.stderr


def _use(server, *users):
    for user in users:
        user.api = server.api


def _from_another_server(scratch):
    """Imports a live match from a backup, and a finished one as a data set."""
    (other := scratch / "other").mkdir()
    with Server(other, *ONE_WORKER, "--ai-workers", 0) as server:
        tables = {"reseeded": server.api.create()}
        tables["reseeded"].play_on(3)
        _run_on_store(other, "export", scratch / "backup")
        tables["foreign"] = server.api.short_match()
        _run_on_store(other, "export", scratch / "data-set", "--finished")
    for file in ("backup", "data-set"):
        _run_on_store(scratch, "import", file)
    return tables


def _finished_cup(ada, other):
    """One match is forfeited, and one resigned."""
    cup = Cup(ada, ada, other, max_concurrent=2)
    ok(cup.start())
    eventually(lambda: len(cup.matches("waiting")) == 2, "the matches")
    first = cup.matches()[0]
    cup.join_all(first, absent=[other.name])
    ok(other.post(f"/v1/matches/{first['id']}/decline"))
    cup.play_round_of_matches([other.name, ada.name])
    eventually(lambda: cup.get()["status"] == "finished", "the tournament's end")
    return cup


def _cups(ada, other):
    cups = {
        "finished": _finished_cup(ada, other),
        "running": Cup(ada, ada, other, format="swiss", rounds=2, join_seconds=600),
        "open": Cup(ada, ada, players=[ada.name, other.name], ai=["casual"], listed=False),
        "cancelled": Cup(ada, other),
    }
    ok(ada.call("DELETE", cups["cancelled"].path))
    running = cups["running"]
    ok(running.start())
    eventually(lambda: running.matches("waiting"), "the first match")
    running.play_round_of_matches([ada.name, other.name])
    eventually(lambda: running.matches("waiting"), "the second match")
    return cups


def _with_workers(api, ada, other, gone):
    tables = {"rated": ranked(ada, other, gone)}
    for game in current_games():
        tables[game] = api.create(AI, AI, AI, game=game)
        tables[game].play_out()
        tables[f"{game}-live"] = api.create({**GUEST, "name": NAME}, AI, GUEST, game=game)
        tables[f"{game}-live"].play_on(10)
    eventually(lambda: ada.get("/v1/me")["record"]["matches"], "the rating")
    return tables


def _without_workers(api, earlier, ada, other):
    """Creates matches while no worker runs, so that their work stays due as after a crash."""
    first = next(iter(current_games()))
    fork = ok(api.post(f"{earlier[first].path}/forks", json={"at": 9, "seats": [GUEST] * 3}))
    ada.queue(seats=3, ticket="waiting")
    tables = {
        "fork": Table(api, fork),
        "unpacked": api.short_match(listed=False, seed="kept"),
        "ai-to-move": api.create(AI, GUEST),
        "clocked": api.create(turn_seconds=600),
        "rated-live": queued(ada, other),
        "waiting": api.create(GUEST, OPEN),
        "aborted": api.create(GUEST, OPEN),
        "forfeit-clock": api.create(turn_seconds=600, on_timeout="forfeit", join_seconds=600),
        "untold": other.create(other.seat, GUEST),
    }
    ok(tables["aborted"].resign(0))
    ok(tables["untold"].resign(1))
    tables["rematch"] = tables["untold"].play_again()
    return tables


def _rewrite_aof(server):
    """Gives the directory a base and an incremental file, with no trace of the workers' host."""
    with connect(server.store_url) as redis:
        redis.delete("none", *redis.keys("rq:worker*"), *redis.keys("doubloon:alive:*"))
        redis.bgrewriteaof()
        eventually(lambda: not redis.info("persistence")["aof_rewrite_in_progress"], "the rewrite")


def _write_answers(folder, api, tables, cups, players, kept):
    downloads = {f"logs/{name}": f"{it.path}/log" for name, it in tables.items()}
    downloads |= {f"tournaments/{name}": f"{it.path}/logs" for name, it in cups.items()}
    for name, path in downloads.items():
        file = folder / f"{name}.ndjson.gz"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(gzip.compress(api.get(path).raise_for_status().content))
    feed = ok(api.get("/v1/feed?limit=1000"))
    public = [
        *(f"/v1/matches?status={status}" for status in ("waiting", "playing", "aborted")),
        *(f"/v1/games/{game}/leaderboard" for game in current_games()),
        *(it.path + route for it in cups.values() for route in ("", "/standings", "/matches")),
        *("/v1/tournaments", f"/v1/feed?after={feed['next']}", "/.well-known/jwks.json"),
    ]
    own = ("/v1/me", "/v1/me/matches", "/v1/me/invitations", "/v1/me/tournaments")
    questions = [(None, path) for path in public]
    questions += [(it.key, path) for it in players for path in own]
    questions += [
        (it.key, "/v1/me/webhook") for it in players if it.name in kept["webhook_secrets"]
    ]
    kept = kept | {
        "feed": feed["items"],
        "tournaments": {name: it.id for name, it in cups.items()},
        "keys": {player.name: player.key for player in players},
        "matches": {name: {**it.get(), "tokens": it.tokens} for name, it in tables.items()},
        "answers": [
            {"key": key, "path": path, "reply": ok(api.get(path, headers=key and bearer(key)))}
            for key, path in questions
        ],
    }
    (folder / "answers.json.gz").write_bytes(gzip.compress(json.dumps(kept, indent=1).encode()))


def _filter_member(member):
    if Path(member.name).name in NOT_DATA:
        return None
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


if __name__ == "__main__":
    if (RELEASES / __version__).exists():
        sys.exit(f"The fixtures of {__version__} exist, and never change. Raise the version.")
    with tempfile.TemporaryDirectory(prefix="dbl") as path:
        record(RELEASES / __version__, Path(path))
        record_programs(RELEASES / __version__, Path(path))
