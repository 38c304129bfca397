from doubloon_client.runner.tickets import Tickets
from tests.client.support import GAME


class FakeClient:
    """A queue with one ticket, which waits until `match` is set."""

    def __init__(self):
        self.ticket = self.match = None
        self.polls = 0

    def enqueue(self, game, seats, *, ticket, **_):
        self.ticket = ticket
        return {"match": self.match}

    def tickets(self):
        self.polls += 1
        return [] if self.match else [{"ticket": self.ticket}]


def test_a_ticket_that_is_slow_to_name_its_match_is_polled_again_when_the_match_ends(monkeypatch):
    monkeypatch.setattr("doubloon_client.runner.tickets.RECHECK_SECONDS", 3600)
    client = FakeClient()
    tickets = Tickets(client, GAME, 2, None, None)
    tickets.enter()
    assert list(tickets.seated_matches(1)) == []
    client.match = "m"
    assert (list(tickets.seated_matches(1)), client.polls) == ([], 1)
    assert (list(tickets.seated_matches(2)), len(tickets)) == (["m"], 0)
