"""Sharing out a limit between sets."""

import pytest

from doubloon.store.trimming import longest_that_fits


@pytest.mark.parametrize(
    ("lengths", "max_total", "longest"),
    [
        ([], 5, 0),
        ([1, 9], 10, 9),
        ([1, 9], 9, 8),
        ([1, 9, 9], 8, 3),
        ([4, 4], 1, 0),
        ([0, 7], 3, 3),
    ],
)
def test_only_the_longest_are_cut_and_no_further_than_needed(lengths, max_total, longest):
    assert longest_that_fits(lengths, max_total) == longest
