from doubloon.matches.clocks import TimeLimit
from doubloon_client import UnreachableError
from doubloon_client.backoff import Backoff


def test_the_next_attempt_comes_in_the_first_half_of_the_servers_grace():
    """Each outage begins with a millisecond left, and ends just after an attempt has failed."""
    backoff, limit, down = Backoff(), TimeLimit(0, 1, is_final=True), 999
    back = down
    for _ in range(30):
        delay = round(1000 * backoff.delay_after(UnreachableError()))
        assert delay <= (limit.deadline([(down, back)]) - back) / 2
        back += delay
