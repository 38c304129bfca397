"""Measures a match's size in memory, in the append-only file and in the archive."""

import tempfile
from pathlib import Path

from redis import Redis

from doubloon.games import current_games
from doubloon.store import Store, connect
from doubloon.store.log.archive import Archive
from doubloon_workers.processes.archiver import archive_old
from tests.support.client import AI
from tests.support.players import Player, ranked
from tests.support.processes import ROLES, Server
from tests.support.waiting import TIMEOUT_SECONDS, eventually

MATCHES = 40
RATED_MATCHES = 1000
SEATS = 4


def stored_bytes(redis: Redis, pattern: str = "doubloon:{*") -> int:
    return sum(redis.memory_usage(key, samples=0) or 0 for key in redis.scan_iter(pattern))


def aof_bytes(redis: Redis) -> int:
    """Returns the append-only file's size after a rewrite, as happens whenever it has doubled."""
    before = redis.info("persistence")["aof_rewrites"]
    redis.bgrewriteaof()

    def rewritten() -> int:
        info = redis.info("persistence")
        done = info["aof_rewrites"] > before and not info["aof_rewrite_in_progress"]
        return int(info["aof_base_size"]) if done else 0

    return int(eventually(rewritten, "the rewrite"))


def measure(server: Server, redis: Redis, archive: Path) -> None:
    Archive(archive).create()
    store = Store(redis, archive_dir=archive)
    print("| Game | Entries | Store, kB | Append-only file, kB | Archived, kB |")
    print("|---|--:|--:|--:|--:|")
    for game in current_games():
        memory, aof = stored_bytes(redis), aof_bytes(redis)
        tables = [server.api.create(*[AI] * SEATS, game=game, seed=str(n)) for n in range(MATCHES)]
        entries = sum(table.get(wait=TIMEOUT_SECONDS)["seq"] + 1 for table in tables)
        eventually(lambda: not redis.keys("*:outbox:pack"), "the compaction")
        memory, aof = stored_bytes(redis) - memory, aof_bytes(redis) - aof
        archive_old(store, 0)
        files = (next(archive.glob(f"*/{table.id}*")) for table in tables)
        sizes = (memory, aof, sum(file.stat().st_size for file in files))
        cells = " | ".join(f"{size / MATCHES / 1000:,.0f}" for size in sizes)
        print(f"| {current_games()[game].name} | {entries / MATCHES:,.0f} | {cells} |")

    players = [Player(server.api, f"Player {number}") for number in range(SEATS)]
    for _ in range(RATED_MATCHES):
        ranked(*players)
    archive_old(store, 0)
    ledger = stored_bytes(redis, "doubloon:*:ledger")
    print(f"\nA rated result: {ledger / RATED_MATCHES:.0f} bytes")
    for role in ROLES:
        child = server.child(role)
        largest = max(process.memory_info().rss for process in [child, *child.children()])
        print(f"{role}: {largest / 1e6:.0f} MB")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as directory,
        Server(Path(directory), "--no-rate-limit") as server,
        connect(server.store_url) as redis,
    ):
        measure(server, redis, server.data_dir / "archive")


if __name__ == "__main__":
    main()
