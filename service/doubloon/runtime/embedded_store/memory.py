"""The default limit on the embedded store's memory."""

import os
import resource
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

# The store gets a quarter. The rest is for its fork in a rewrite, fragmentation and our processes.
MEMORY_DIVISOR = 4


def default_store_memory(root: Path = Path("/")) -> int:
    """Returns a share of the lowest limit on memory that applies to this process, in bytes."""
    machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    rlimits = [resource.getrlimit(it)[0] for it in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    finite = [it for it in rlimits if it != resource.RLIM_INFINITY]
    return min([machine, *finite, *_cgroup_limits(root)]) // MEMORY_DIVISOR


def _cgroup_limits(root: Path) -> Iterator[int]:
    """Yields the limits of our cgroup and its ancestors. A container sees its own as the root."""
    try:
        memberships = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    for membership in memberships:
        _, controllers, group = membership.split(":", 2)
        if not controllers:
            top, name = root / "sys/fs/cgroup", "memory.max"
        elif "memory" in controllers.split(","):
            top, name = root / "sys/fs/cgroup/memory", "memory.limit_in_bytes"
        else:
            continue
        own = Path(group.lstrip("/"))
        for folder in (own, *own.parents):
            # A cgroup without a limit has "max" here, which raises ValueError.
            with suppress(OSError, ValueError):
                yield int((top / folder / name).read_text())
