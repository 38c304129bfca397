"""The options that several commands share."""

import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import platformdirs

from doubloon.limits.addresses import parse_networks
from doubloon.runtime import log_setup
from doubloon.runtime.service import Settings

Decorator = Callable[[Callable[..., Any]], Any]


class Number(click.FloatRange):
    """A FloatRange that also refuses `nan`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


def setting(flag: str, **details: Any) -> Decorator:
    """An option that can also be given as a DOUBLOON_ variable."""
    variable = "DOUBLOON_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, envvar=variable, show_envvar=True, **details)


def option_group(*options: Decorator) -> Decorator:
    def add(command: Callable[..., Any]) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return add


def _export_to_environment(context: click.Context, option: click.Parameter, value: str) -> None:
    """Sets the option's variable, as all our processes read the logging options from there."""
    os.environ[str(option.envvar)] = value


store_binary_setting = setting(
    "--store-binary", metavar="PATH", help="The valkey-server or redis-server to embed."
)

redis_settings = option_group(
    setting(
        "--queue-redis-url",
        metavar="URL",
        help="Keep the job queue on this Redis, which may lose its data. Required with a cluster.",
    ),
    setting(
        "--wait-replicas",
        type=click.IntRange(0, 16),
        show_default="all that a failover could promote",
        help="Acknowledge nothing until this many replicas of the store have it. "
        "With 0, a failover can lose writes.",
    ),
    setting(
        "--allow-data-loss",
        is_flag=True,
        help="Use a Redis whose settings can lose acknowledged writes.",
    ),
    setting(
        "--archive-dir",
        type=click.Path(path_type=Path),
        show_default="archive in the data directory; none with --redis-url",
        help="The directory of archived matches.",
    ),
)

store_settings = option_group(
    setting(
        "--data-dir",
        default=platformdirs.user_data_path("doubloon"),
        type=click.Path(path_type=Path),
        help="Where the embedded store keeps its files.",
    ),
    setting("--redis-url", metavar="URL", help="Use this Redis or Valkey, not the embedded store."),
    redis_settings,
    store_binary_setting,
    setting(
        "--store-memory-mb",
        type=click.IntRange(0, 2**30),
        show_default="a quarter of the machine's or container's",
        help="The embedded store refuses writes beyond this much memory. 0 sets no limit.",
    ),
)

ai_workers_setting = setting(
    "--ai-workers",
    default=Settings.ai_workers,
    type=click.IntRange(0, 256),
    help="Workers in each of three pools: for scoring and quick AIs, for experts and analysis, "
    "and for matches of AIs only. With 0, `serve` leaves them to `doubloon worker`.",
)

archive_after_setting = setting(
    "--archive-after-days",
    type=Number(0, 36500),
    metavar="DAYS",
    show_default="never",
    help="Move matches from the store to files this many days after they end.",
)

webhook_networks_setting = setting(
    "--webhook-networks",
    default="",
    type=parse_networks,
    metavar="NETWORKS",
    show_default=False,
    help="Comma-separated addresses or networks that webhooks may call besides public ones, "
    "over plain HTTP too. Every player can then have requests sent to them.",
)

log_settings = option_group(
    setting(
        "--log-level",
        default="warning",
        type=click.Choice(log_setup.LEVELS, case_sensitive=False),
        expose_value=False,
        callback=_export_to_environment,
        help="`info` adds a line for each request.",
    ),
    setting(
        "--log-format",
        default="auto",
        type=click.Choice(log_setup.FORMATS, case_sensitive=False),
        expose_value=False,
        callback=_export_to_environment,
        help="`auto` is text on a terminal, and JSON elsewhere.",
    ),
)
