"""`doubloon serve`."""

import json
from typing import Any

import click

from doubloon.cli.demo import against_ais
from doubloon.cli.options import (
    Number,
    ai_workers_setting,
    archive_after_setting,
    log_settings,
    setting,
    store_settings,
    webhook_networks_setting,
)
from doubloon.cli.signals import stoppable
from doubloon.games import current_games
from doubloon.limits.addresses import parse_networks
from doubloon.limits.policy import parse_access_key
from doubloon.limits.rates import DEFAULT_RATES, parse_rates
from doubloon.matches.clocks import MAX_TURN_SECONDS
from doubloon.redisclient.connection import address
from doubloon.runtime.service import Settings, running_service


@click.command()
@setting("--host", default=Settings.host, help="The address to listen on.")
@setting(
    "--port", default=Settings.port, type=click.IntRange(0, 65535), help="0 picks a free port."
)
@store_settings
@archive_after_setting
@setting(
    "--web-workers",
    default=Settings.web_workers,
    type=click.IntRange(1, 256),
    help="Processes that serve HTTP.",
)
@ai_workers_setting
@setting(
    "--max-streams",
    default=Settings.max_streams,
    type=click.IntRange(1, 100_000),
    help="Sockets, event streams and waiting requests that each web worker holds at once.",
)
@setting(
    "--heartbeat-seconds",
    default=Settings.heartbeat_seconds,
    type=Number(0.1, 300),
    help="How often an idle event stream sends a comment, and a socket a ping.",
)
@setting(
    "--queue-turn-seconds",
    default=Settings.queue_turn_seconds,
    type=click.IntRange(1, MAX_TURN_SECONDS),
    help="The time for each turn of a rated match.",
)
@setting(
    "--rate-limits",
    default="",
    type=parse_rates,
    metavar="RATES",
    show_default=False,
    help="Comma-separated rate limits to change, as in requests_per_key=100/s. "
    f"The names are {', '.join(DEFAULT_RATES)}.",
)
@setting("--no-rate-limit", is_flag=True, help="Turn off the limits per address and per key.")
@setting(
    "--trusted-proxies",
    default="",
    type=parse_networks,
    metavar="NETWORKS",
    show_default=False,
    help="Comma-separated addresses or networks whose X-Forwarded-For is trusted.",
)
@setting(
    "--access-key",
    type=parse_access_key,
    metavar="KEY",
    help="Registering and creating matches need this key. Prefer the variable, "
    "as other users can read a command line.",
)
@webhook_networks_setting
@log_settings
def serve(**options: Any) -> None:
    """Run everything: the store, the web server and the workers."""
    settings = Settings(**options)
    with stoppable(), running_service(settings) as (url, supervisor):
        click.echo(_banner(url, settings))
        supervisor.supervise()


def _banner(url: str, settings: Settings) -> str:
    game = next(iter(current_games().values()))
    body = json.dumps({"game": game.id, "seats": against_ais(game, {"kind": "guest"})})
    who, header = "anybody who reaches it", ""
    if settings.access_key:
        who, header = "whoever has the access key", ' -H "X-Access-Key: $DOUBLOON_ACCESS_KEY"'
    return (
        f"Doubloon is ready at {url}\n"
        f"  Play in a browser: {url}/\n"
        f"  API reference: {url}/docs\n"
        f"  Data: {address(settings.redis_url) if settings.redis_url else settings.data_dir}\n"
        f"  May register and create matches: {who}\n"
        f"Start a match:\n"
        f"  curl {url}/v1/matches{header} -d '{body}'\n"
        f"Ctrl-C stops it."
    )
