"""What a server says of its replicas."""

from typing import Any, NamedTuple

from redis import ResponseError

from doubloon.redisclient.urls import Node

INFO_REPLICATION = ("INFO", "replication")
# A sentinel promotes no replica that has been silent for so long.
SILENT_SECONDS = 5


class Replication(NamedTuple):
    is_primary: bool
    id: str
    previous_id: str
    """Of the primary that it replaced, or empty."""
    online: list[Node]
    """The replicas that are connected and past their first sync."""
    responsive: list[Node]
    """Those of them that were heard from lately. One that hangs stays online for a minute."""


def parse_replication(reply: Any) -> Replication:
    """From the reply to INFO_REPLICATION, which is raised if it is an error."""
    if isinstance(reply, ResponseError):
        raise reply
    fields = dict(line.split(":", 1) for line in reply.decode().splitlines() if ":" in line)
    online, responsive = [], []
    for number in range(int(fields["connected_slaves"])):
        listed = fields.get(f"slave{number}", "").split(",")
        replica = dict(it.split("=", 1) for it in listed if "=" in it)
        # A tool that only copies the data, such as `redis-cli --rdb`, has no port.
        if replica.get("state") == "online" and int(replica["port"]):
            online.append(Node(replica["ip"], int(replica["port"])))
            if int(replica["lag"]) <= SILENT_SECONDS:
                responsive.append(online[-1])
    previous_id = fields.get("master_replid2", "")
    return Replication(
        is_primary=fields["role"] == "master",
        id=fields.get("master_replid", ""),
        previous_id=previous_id if previous_id.strip("0") else "",
        online=online,
        responsive=responsive,
    )
