"""The `doubloon` command. Other packages add commands through entry points."""

from importlib.metadata import entry_points

import click

from doubloon import __version__
from doubloon.cli.demo import demo
from doubloon.cli.serve import serve

__all__ = ["main"]


@click.command()
def openapi() -> None:
    """Print the API's OpenAPI description."""
    from doubloon.api.openapi import openapi_yaml

    click.echo(openapi_yaml(), nl=False)


def main() -> None:
    added = [entry_point.load() for entry_point in entry_points(group="doubloon.commands")]
    group = click.Group(
        "doubloon",
        commands=[serve, demo, openapi, *added],
        help="A board game server for people who write clients and bots.",
        context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    )
    click.version_option(__version__)(group)()
