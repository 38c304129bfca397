"""Where a service's data is: its Redis URLs and its archive directory."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Location:
    url: str = field(repr=False)
    queue_url: str | None = field(default=None, repr=False)
    """A separate Redis for RQ's queues and the metrics, which may be lost. It defaults to `url`."""
    replicas: int | None = None
    """How many replicas must confirm a write. None means all that could be promoted."""
    archive_dir: Path | None = None
