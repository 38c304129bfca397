"""Shares out a memory limit between sorted sets, of which only the longest are cut."""

from collections.abc import Collection, Mapping

from redis import Redis


def longest_that_fits(lengths: Collection[int], max_total: float) -> int:
    """The length to cut the longest sets to, so that all have `max_total` members or fewer."""
    left, room = len(lengths), max_total
    for length in sorted(lengths):
        if length * left > room:
            return int(room / left)
        left, room = left - 1, room - length
    return max(lengths, default=0)


def trim_longest(redis: Redis, lengths: Mapping[str, int], max_total: float) -> int:
    """Drops the first members of the longest sets until all fit, and returns how many."""
    longest = longest_that_fits(lengths.values(), max_total)
    too_long = (key for key, length in lengths.items() if length > longest)
    return sum(redis.zremrangebyrank(key, 0, -longest - 1) for key in too_long)
