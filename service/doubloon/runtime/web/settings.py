"""The web server's settings, which the supervisor passes to it in an environment variable."""

import json
import os
from dataclasses import dataclass, fields

from doubloon.limits.policy import Policy
from doubloon.limits.rates import Rate
from doubloon.matches.clocks import QUEUE_TURN_SECONDS

VARIABLE = "DOUBLOON_WEB_SETTINGS"
# gunicorn reads these despite its settings, and a value meant for another program would break it.
GUNICORN_VARIABLES = {"SCRIPT_NAME": "", "WEB_CONCURRENCY": "1", "FORWARDED_ALLOW_IPS": ""}


@dataclass(frozen=True, kw_only=True)
class WebSettings(Policy):
    web_workers: int = 2
    max_streams: int = 5000
    heartbeat_seconds: float = 10
    queue_turn_seconds: int = QUEUE_TURN_SECONDS


def web_environment(settings: WebSettings) -> dict[str, str]:
    """Settings go in the environment, because every user could read a key on a command line."""
    values = {field.name: getattr(settings, field.name) for field in fields(WebSettings)}
    return {VARIABLE: json.dumps(values), **GUNICORN_VARIABLES}


def inherited_settings() -> WebSettings:
    values = json.loads(os.environ[VARIABLE])
    values["rate_limits"] = {name: Rate(*rate) for name, rate in values["rate_limits"].items()}
    return WebSettings(**values)
