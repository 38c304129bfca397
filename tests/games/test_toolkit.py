"""The helpers that the games share."""

import copy
import pickle
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from doubloon.games.toolkit import PendingEvents, quick_replace, state_after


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


def add(state, event):
    return state + event["n"]


def added(*numbers, evolve=add):
    pending = PendingEvents(0, evolve)
    for n in numbers:
        pending.emit("added", n=n)
    return pending.events


def test_pending_events_are_folded_only_once():
    folded = []

    def evolve(state, event):
        folded.append(event["n"])
        return add(state, event)

    assert state_after(SimpleNamespace(evolve=evolve), 0, added(1, 2, evolve=evolve)) == 3
    assert folded == [1, 2]


def test_events_are_folded_again_unless_their_list_state_and_rules_are_the_same():
    game, longer = SimpleNamespace(evolve=add), added(1, 2)
    longer.append({"type": "added", "n": 4})
    assert state_after(game, 0, longer) == 7
    assert state_after(game, 0, [*added(1, 2), *added(8)]) == 11
    assert state_after(game, 10, added(1, 2)) == 13
    subtracting = SimpleNamespace(evolve=lambda state, event: state - event["n"])
    assert state_after(subtracting, 0, added(1, 2)) == -3


def test_a_decisions_events_can_be_copied_and_pickled_as_any_list():
    events = added(1, 2)
    copies = [copy.deepcopy(events), pickle.loads(pickle.dumps(events)), type(events)(events)]
    assert copies == [[{"type": "added", "n": n} for n in (1, 2)]] * 3
