"""Inspects a server's store, and fills it with matches."""

import secrets
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

from redis import Redis

from doubloon.games import current_games
from doubloon.matches import commands
from doubloon.matches.chance import SECRET_BYTES
from doubloon.store import Store, connect, keys
from doubloon.store.log.draft import Draft
from doubloon.store.log.records import SetChange
from doubloon.store.work.outbox import Work
from tests.support.client import GUEST
from tests.support.processes import Server
from tests.support.waiting import eventually
from tools.benchmarks.speed.table import DEEP_SEA

# Several threads, so that their appends share fsyncs.
FILLING_THREADS = 16
IDLE_SECONDS = 1
# RQ keeps these keys for its workers, queues and maintenance, however many jobs have run.
PERMANENT_KEYS = ("rq:worker", "rq:queue", "rq:clean_")


def info(server: Server) -> Any:
    with connect(server.store_url) as redis:
        return redis.info()


def stored_matches(server: Server) -> int:
    with connect(server.store_url) as redis:
        return len(set(redis.scan_iter(keys.ALL_LOGS, count=10_000)))


def settle(server: Server) -> None:
    """Waits until no work is due and the append-only file is not being rewritten."""
    with connect(server.store_url) as redis:
        while backlog := _backlog(redis):
            time.sleep(0.2)
            eventually(lambda: _backlog(redis) < backlog, "the workers")
        eventually(lambda: not redis.info("persistence")["aof_rewrite_in_progress"], "the rewrite")


def _backlog(redis: Redis) -> int:
    with redis.pipeline(transaction=False) as pipeline:
        # The clock's outbox has every live match, by when it would be aborted as idle.
        for work in set(Work) - {Work.CLOCK}:
            for bucket in keys.BUCKETS:
                pipeline.zcard(keys.outbox(bucket, work))
        return sum(pipeline.execute())


def await_last_job(server: Server) -> int:
    """Waits until no job is running or queued, and returns how many the workers have finished."""
    with connect(server.store_url) as redis:
        workers = redis.smembers("rq:workers")
        queues = redis.smembers("rq:queues")

        def idle() -> bool:
            busy = any(redis.hget(worker, "state") == b"busy" for worker in workers)
            return not busy and not any(map(redis.llen, queues))

        def stays_idle() -> bool:
            """Checks twice: a job that was just dequeued has not yet marked its worker as busy."""
            was_idle = idle()
            time.sleep(IDLE_SECONDS)
            return was_idle and idle()

        eventually(stays_idle, "the last job")
        return sum(int(redis.hget(worker, "successful_job_count") or 0) for worker in workers)


def keys_of_jobs(redis: Redis) -> Counter[str]:
    """Counts RQ's keys by kind, except the permanent ones."""
    names = {key.decode() for key in redis.scan_iter("rq:*", count=10_000)}
    return Counter(
        ":".join(name.split(":")[:2]) for name in names if not name.startswith(PERMANENT_KEYS)
    )


def fill(server: Server, matches: int) -> None:
    """Stores listed two-seat matches, in each of which one seat resigns at once.

    Their logs are not compacted, because that would take longer than storing them.
    """
    game = current_games()[DEEP_SEA["game"]]
    options = game.schemas.options.load({})

    def add(count: int) -> None:
        with closing(Store(connect(url))) as store:
            for _ in range(count):
                secret = secrets.token_bytes(SECRET_BYTES)
                draft = Draft(None, secret)
                match_id = keys.new_match_id()
                draft.execute(commands.create(match_id, game, [GUEST] * 2, options, secret))
                draft.execute(commands.resign(0))
                compaction = keys.outbox(keys.bucket_of(match_id), Work.COMPACT)
                draft.extra_index_changes.append(SetChange(compaction, "remove", match_id))
                store.events.create(draft)

    url = server.store_url
    shares = [len(range(first, matches, FILLING_THREADS)) for first in range(FILLING_THREADS)]
    with ThreadPoolExecutor(FILLING_THREADS) as threads:
        list(threads.map(add, shares))
