from collections import Counter

from doubloon.store.owners import Owner
from doubloon.store.work.round_robin import Candidate, RoundRobin


def test_an_address_gets_no_more_turns_by_having_more_players():
    players = [Owner("a", f"key{number}") for number in range(5)]
    waiting = [
        Candidate(f"{n}", f"{it.address}{n}", it) for it in [*players, Owner("b")] for n in range(9)
    ]
    assert Counter(it[0] for it in RoundRobin().choose(waiting, 10)) == {"a": 5, "b": 5}
