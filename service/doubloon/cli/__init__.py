"""Private: the `doubloon` command. Other packages add commands through entry points."""

import os
import sys
from importlib.metadata import entry_points
from io import TextIOWrapper
from pkgutil import resolve_name

import click

from doubloon import __version__

# In the order of --help. A command is imported only when used, so that `audit` loads no Redis code.
COMMANDS = {
    "serve": "doubloon.cli.serve:serve",
    "demo": "doubloon.cli.demo:demo",
    "audit": "doubloon.cli.audit:audit_command",
    "replay": "doubloon.cli.replay:replay_command",
    "export": "doubloon.cli.export:export_command",
    "import": "doubloon.cli.restore:import_command",
    "rebuild": "doubloon.cli.rebuild:rebuild_command",
    "delete": "doubloon.cli.delete:delete_command",
    "set-aside": "doubloon.cli.set_aside:set_aside_command",
    "openapi": "doubloon.cli.openapi:openapi",
    **{plugin.name: plugin.value for plugin in entry_points(group="doubloon.commands")},
}
PORTABLE_COMMANDS = ("audit", "replay")


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS and (hasattr(os, "fork") or cmd_name in PORTABLE_COMMANDS):
            command: click.Command = resolve_name(COMMANDS[cmd_name])
            return command
        return super().get_command(ctx, cmd_name)


@click.command(context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
@click.pass_context
def _needs_unix(context: click.Context) -> None:
    """Needs Linux or macOS: on Windows, use WSL or Docker."""
    raise click.ClickException(
        f"`doubloon {context.info_name}` needs Linux or macOS. On Windows, install Doubloon in WSL "
        "(`wsl --install`), or run `docker compose up` in its folder docker. "
        "`audit`, `replay` and the Python client need neither."
    )


@click.group(
    "doubloon",
    cls=_LazyGroup,
    commands=dict.fromkeys(COMMANDS, _needs_unix),
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(__version__)
def main() -> None:
    """A board game server for people who write clients and bots.

    Start with `doubloon serve`, and open http://127.0.0.1:8000 to play, or /docs there for the API.
    `doubloon COMMAND --help` describes each command.
    """
    if isinstance(sys.stdout, TextIOWrapper):
        # A terminal may lack the characters of a player's name.
        sys.stdout.reconfigure(errors="backslashreplace")
