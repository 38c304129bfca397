import pytest

from doubloon.limits.slots import Slots
from doubloon.matches.refusals import Code, RefusedError


def take_all(slots, address):
    """Returns how many the address got, and its refusal."""
    for taken in range(1000):
        try:
            slots.take(address)
        except RefusedError as refusal:
            return taken, refusal.code, refusal.facts.get("limit")
    pytest.fail("there is no limit")


def test_an_address_gets_four_fifths_of_what_the_others_have_left():
    slots = Slots(100, "things", "things_per_address", per_address=True)
    assert take_all(slots, "a") == (80, Code.RATE_LIMITED, "things_per_address")
    assert take_all(slots, "b")[0] == 16


def test_without_shares_one_address_may_take_all_and_a_released_slot_is_free_again():
    slots = Slots(10, "things", "things_per_address", per_address=False)
    assert take_all(slots, "a") == (10, Code.UNAVAILABLE, None)
    slots.release("a")
    assert take_all(slots, "b")[0] == 1
