"""What a match takes of the store's memory, its journal and the archive: docs/operations.md."""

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
from tests.support.waiting import PATIENCE_SECONDS, eventually

MATCHES = 40
RATED_MATCHES = 1000
SEATS = 4


def stored_bytes(redis: Redis, pattern: str = "doubloon:{*") -> int:
    return sum(redis.memory_usage(key, samples=0) or 0 for key in redis.scan_iter(pattern))


def journal_bytes(redis: Redis) -> int:
    """Once it is rewritten, as the store does by itself each time that it has doubled."""
    before = redis.info("persistence")["aof_rewrites"]
    redis.bgrewriteaof()

    def rewritten() -> int:
        facts = redis.info("persistence")
        done = facts["aof_rewrites"] > before and not facts["aof_rewrite_in_progress"]
        return int(facts["aof_base_size"]) if done else 0

    return int(eventually(rewritten, "the rewrite"))


def measure(server: Server, redis: Redis, archive: Path) -> None:
    Archive(archive).create()
    store = Store(redis, archive_dir=archive)
    print("| Game | Entries | Store, kB | Journal, kB | Archived, kB |\n|---|--:|--:|--:|--:|")
    for game in current_games():
        memory, journal = stored_bytes(redis), journal_bytes(redis)
        tables = [server.api.create(*[AI] * SEATS, game=game, seed=str(n)) for n in range(MATCHES)]
        entries = sum(table.get(wait=PATIENCE_SECONDS)["seq"] + 1 for table in tables)
        eventually(lambda: not redis.keys("*:outbox:pack"), "the packing")
        memory, journal = stored_bytes(redis) - memory, journal_bytes(redis) - journal
        archive_old(store, 0)
        files = (next(archive.glob(f"*/{table.id}*")) for table in tables)
        sizes = (memory, journal, sum(file.stat().st_size for file in files))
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
