"""The helpers that the games share."""

from typing import NamedTuple

import pytest

from doubloon.games.toolkit import PendingEvents, quick_replace


@quick_replace
class Ship(NamedTuple):
    name: str
    crew: int | None = 3
    self: bool = False


def test_a_quick_replace_changes_only_the_named_fields():
    ship = Ship("Hispaniola")
    assert ship._replace() == ship
    assert ship._replace(crew=None, self=True) == Ship("Hispaniola", None, True)
    assert ship == Ship("Hispaniola", 3, False)


def test_a_quick_replace_gives_a_record_like_any_other():
    changed = Ship("Hispaniola")._replace(crew=0)
    assert type(changed) is Ship
    assert {changed} == {Ship("Hispaniola", 0)}


def test_a_quick_replace_refuses_an_unknown_field():
    with pytest.raises(KeyError, match="sails"):
        Ship("Hispaniola")._replace(sails=2)


def test_pending_events_apply_each_event_as_it_is_emitted():
    pending = PendingEvents(0, lambda state, event: state + event["n"])
    pending.emit("added", n=1)
    pending.emit("added", n=2)
    assert pending.state == 3
    pending.emit("added", n=4)
    assert pending.state == 7
    assert pending.events == [{"type": "added", "n": n} for n in (1, 2, 4)]
