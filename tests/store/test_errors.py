"""Each item of a batch fails alone, unless the store is down."""

from doubloon.store import StoreError
from doubloon.store.errors import try_each
from doubloon.store.log.archive import ArchiveError


def raising(item):
    if isinstance(item, Exception):
        raise item
    return item


def test_an_error_is_only_its_own_items_outcome():
    items = [1, ValueError(), ArchiveError(), 4]
    assert try_each(raising, zip(items)) == items


def test_no_item_is_tried_after_one_has_waited_for_a_store_that_is_down():
    outage = StoreError()
    assert try_each(raising, zip([1, outage, 3, ValueError()])) == [1, outage, outage, outage]


def test_a_returned_outage_stops_nothing_as_it_may_be_one_shards():
    items = [StoreError(), 2]
    assert try_each(lambda item: item, zip(items)) == items
