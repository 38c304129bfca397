"""What our processes have in common."""

import logging
import os
import sys

# In the environment, since a command line would show its password to every user.
REDIS_URL_VARIABLE = "DOUBLOON_REDIS_URL"


class StartupError(Exception):
    """Doubloon cannot start. The message is one line that names the cause."""


def python_module(name: str, *arguments: object) -> list[str]:
    # -P keeps files in the user's working directory from shadowing our imports.
    return [sys.executable, "-P", "-m", name, *map(str, arguments)]


def redis_url() -> str:
    return os.environ[REDIS_URL_VARIABLE]


def log_to_stderr(role: str) -> None:
    logging.basicConfig(format=f"%(asctime)s {role} %(levelname)s %(message)s")
