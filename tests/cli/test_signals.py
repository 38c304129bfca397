"""Stopping a command with signals."""

import subprocess
import sys

from tests.support.waiting import TIMEOUT_SECONDS

TWO_SIGNALS_AT_ONCE = """
import os, signal, time
from doubloon.cli.signals import stoppable

both = [signal.SIGINT, signal.SIGTERM]
with stoppable(status=7):
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, both)
        for number in both:
            signal.raise_signal(number)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, both)
    finally:
        os.kill(os.getpid(), signal.SIGHUP)
        time.sleep(0.01)
        print("cleaned up")
"""


def test_further_signals_neither_print_a_traceback_nor_cut_the_clean_up_short():
    command = [sys.executable, "-c", TWO_SIGNALS_AT_ONCE]
    done = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    assert (done.returncode, done.stdout, done.stderr) == (7, "cleaned up\n", "")
