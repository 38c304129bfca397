import sys
import threading
from itertools import count

import pytest

from doubloon.runtime.supervisor import Child
from tests.support.waiting import TIMEOUT_SECONDS, eventually


def reap_until_interrupted(child, step):
    """Raises SystemExit at that call or return, as a signal would. False if there are fewer."""
    steps = count()

    def interrupt(*_):
        if next(steps) == step:
            raise SystemExit

    try:
        sys.setprofile(interrupt)
        child.reap()
        sys.setprofile(None)
    except SystemExit:
        return True
    return False


def test_a_child_can_be_stopped_wherever_a_signal_has_interrupted_its_supervision():
    for step in count():
        child = Child("sleeper", ["sleep", "600"])
        child.start()
        interrupted = reap_until_interrupted(child, step)
        stopping = threading.Thread(target=child.kill, daemon=True)
        stopping.start()
        stopping.join(TIMEOUT_SECONDS)
        assert child.process is None
        if not interrupted:
            break
    assert step > 2


@pytest.mark.parametrize(("script", "status"), [("exit 3", 3), ("kill -9 $$", -9)])
def test_a_child_that_has_died_is_reaped_once_with_its_status(script, status):
    child = Child("shell", ["sh", "-c", script])
    child.start()
    assert eventually(child.reap, "the child to end") == status
    assert (child.reap(), child.process) == (None, None)
