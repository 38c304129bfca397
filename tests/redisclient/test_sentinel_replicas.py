"""Which replicas must have a write, according to the sentinels."""

import pytest

from doubloon.redisclient.sentinel import Replica, SentinelView, merge_replicas, promotable
from doubloon.redisclient.urls import Node


def replica(name, priority=100, silent=False):
    return Replica(Node(name, 6379), name, priority, silent)


def view(*replicas, in_majority=True):
    return SentinelView(1, Node("primary", 6379), list(replicas), in_majority)


A, B, SILENT_B = replica("a"), replica("b"), replica("b", silent=True)


@pytest.mark.parametrize(
    ("views", "required"),
    [
        pytest.param([view(A, B)], "ab", id="all are well"),
        pytest.param([view(A), view(B)], "ab", id="each knows another"),
        pytest.param([view(A, SILENT_B)], "a", id="one is down"),
        pytest.param([view(SILENT_B)], "b", id="the last is down"),
        pytest.param([view(replica("a", 0), SILENT_B)], "b", id="the last candidate is down"),
        pytest.param([view(replica("a", 200), SILENT_B)], "ab", id="the favourite is down"),
        pytest.param([view(A, SILENT_B), view(A, B)], "ab", id="the second still hears it"),
        pytest.param([view(A, B), view(A, SILENT_B)], "ab", id="the first still hears it"),
        pytest.param([view(A, SILENT_B, in_majority=False)], "ab", id="we are cut off"),
    ],
)
def test_a_silent_replica_is_left_out_only_if_it_cannot_win(views, required):
    assert "".join(it.run_id for it in promotable(merge_replicas(views))) == required
