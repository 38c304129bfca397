"""The store's settings, and how they reach child processes through the environment."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from doubloon.runtime.process import absolute
from doubloon.store import Location

ARCHIVE = "archive"


@dataclass(frozen=True)
class StoreSettings:
    data_dir: Path
    redis_url: str | None = field(default=None, repr=False)
    queue_redis_url: str | None = field(default=None, repr=False)
    wait_replicas: int | None = None
    allow_data_loss: bool = False
    archive_dir: Path | None = None
    store_binary: str | None = None
    store_memory_mb: int | None = None

    def location(self, url: str) -> Location:
        """Returns where the store's parts are. `url` is `redis_url`, or the embedded store's."""
        archive = self.archive_dir or (None if self.redis_url else self.data_dir / ARCHIVE)
        queue = self.queue_redis_url or None
        replicas = self.wait_replicas if self.redis_url else 0
        return Location(url, queue, replicas, archive and absolute(archive))


def as_environment(location: Location) -> dict[str, str]:
    """Returns `location` as variables, as a command line would show passwords to every user."""
    return {
        "DOUBLOON_REDIS_URL": location.url,
        "DOUBLOON_QUEUE_REDIS_URL": location.queue_url or "",
        "DOUBLOON_WAIT_REPLICAS": "" if location.replicas is None else str(location.replicas),
        "DOUBLOON_ARCHIVE_DIR": str(location.archive_dir or ""),
    }


def inherited_location() -> Location:
    archive, replicas = os.environ["DOUBLOON_ARCHIVE_DIR"], os.environ["DOUBLOON_WAIT_REPLICAS"]
    return Location(
        os.environ["DOUBLOON_REDIS_URL"],
        os.environ["DOUBLOON_QUEUE_REDIS_URL"] or None,
        int(replicas) if replicas else None,
        Path(archive) if archive else None,
    )
