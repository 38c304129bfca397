"""Where a service keeps its things."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Location:
    url: str = field(repr=False)
    queue_url: str | None = field(default=None, repr=False)
    """Of a Redis for all that may be lost: RQ's queues and the metrics. Without one, `url`."""
    replicas: int | None = None
    """How many must hold a write before it counts. With None, all that could be promoted."""
    archive_dir: Path | None = None
