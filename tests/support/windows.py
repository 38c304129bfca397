"""Runs Python without what Windows lacks."""

SITECUSTOMIZE = """
import os, signal, sys
del os.fork, os.killpg, os.fchmod
del signal.SIGHUP, signal.SIGKILL, signal.SIGALRM, signal.setitimer
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"]))
"""


def like_windows(directory):
    """Returns the environment's variables for a process."""
    (directory / "sitecustomize.py").write_text(SITECUSTOMIZE)
    return {"PYTHONPATH": str(directory)}
