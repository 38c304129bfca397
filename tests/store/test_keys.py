"""How the keys are spread over a cluster's slots."""

from collections import Counter

import pytest
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from doubloon.store import keys


@pytest.mark.parametrize("shards", range(2, 17))
def test_shards_with_equal_ranges_of_slots_share_the_buckets_evenly(shards):
    slots = [key_slot(keys.prefix(bucket).encode()) for bucket in keys.BUCKETS]
    buckets = Counter(slot * shards // REDIS_CLUSTER_HASH_SLOTS for slot in slots)
    assert len(buckets) == shards
    assert max(buckets.values()) - min(buckets.values()) <= 1
