"""Token buckets, on a clock that stands still."""

from types import SimpleNamespace

import pytest

from doubloon.limits import buckets
from doubloon.limits.rates import DEFAULT_RATES, Rate


@pytest.fixture(autouse=True)
def _frozen_clock(monkeypatch):
    monkeypatch.setattr(buckets, "time", SimpleNamespace(monotonic=lambda: 1000.0))


@pytest.mark.parametrize("name", DEFAULT_RATES)
def test_a_default_rate_gives_its_amount_at_once_and_no_more(name):
    table, rate = buckets.Buckets(), DEFAULT_RATES[name]
    assert (table.take(name, rate, rate.amount - 1), table.take(name, rate, 1)) == (0, 0)
    assert table.take(name, rate, 1) > 0


def test_a_flood_of_owners_fits_the_table_and_does_not_evict_an_empty_bucket():
    table, rate = buckets.Buckets(slots=8), Rate(10, 60)
    assert table.take("debtor", rate, 10) == 0
    assert not any(table.take(number, rate, 1) for number in range(1000))
    assert table.take("debtor", rate, 1) == 6


def test_refunded_tokens_can_be_taken_again():
    table, rate = buckets.Buckets(slots=8), Rate(10, 60)
    table.take("owner", rate, 10)
    table.refund("owner", rate, 2)
    assert [table.take("owner", rate, 1) for _ in range(3)] == [0, 0, 6]
