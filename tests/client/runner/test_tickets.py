from doubloon_client.runner.channel import Message
from doubloon_client.runner.tickets import Tickets
from tests.client.support import GAME


class FakeServer:
    """The client and the channel of a queue with one ticket, which waits until `match` is set."""

    def __init__(self):
        self.ticket = self.match = None
        self.polls = 0

    def ask(self, requests):
        [request] = requests
        self.ticket = request["ticket"]
        return [Message({"ticket": {"ticket": self.ticket, "match": self.match}}, request)]

    def tickets(self):
        self.polls += 1
        return [] if self.match else [{"ticket": self.ticket}]


def test_a_ticket_that_is_slow_to_name_its_match_is_polled_again_when_the_match_ends(monkeypatch):
    monkeypatch.setattr("doubloon_client.runner.tickets.RECHECK_SECONDS", 3600)
    server, seated = FakeServer(), []
    tickets = Tickets(server, server, GAME, {"seats": 2})
    tickets.enter(1, seated.append)
    list(tickets.poll(1, seated.append))
    server.match = "m"
    list(tickets.poll(1, seated.append))
    assert (seated, server.polls) == ([], 1)
    list(tickets.poll(2, seated.append))
    assert (seated, len(tickets)) == (["m"], 0)
