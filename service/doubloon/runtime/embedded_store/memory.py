"""How much memory the embedded store may use, unless it is told."""

import os
import resource
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

# The rest is for its fork while it rewrites its files, for fragmentation, and for our processes.
SHARE = 4


def default_store_memory(root: Path = Path("/")) -> int:
    """In bytes."""
    machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    rlimits = [resource.getrlimit(it)[0] for it in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    finite = [it for it in rlimits if it != resource.RLIM_INFINITY]
    return min([machine, *finite, *_cgroup_limits(root)]) // SHARE


def _cgroup_limits(root: Path) -> Iterator[int]:
    """Of our own group and those above it. A container sees its own at the top."""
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
            # No limit is spelled "max".
            with suppress(OSError, ValueError):
                yield int((top / folder / name).read_text())
