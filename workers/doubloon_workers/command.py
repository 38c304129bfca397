"""`doubloon worker`."""

import click

from doubloon.cli.support import setting, stoppable
from doubloon.runtime.service import Settings, check_store, workers
from doubloon.runtime.supervisor import Supervisor
from doubloon.store.connection import address


@click.command()
@setting("--redis-url", required=True, metavar="URL", help="The Redis or Valkey of the service.")
@setting(
    "--ai-workers",
    default=Settings.ai_workers,
    type=click.IntRange(0, 256),
    help="Workers of each kind: for scoring and quick AIs, and for experts and analysis.",
)
def worker(redis_url: str, ai_workers: int) -> None:
    """Run workers alone, for a server on another machine."""
    supervisor = Supervisor()
    with stoppable():
        check_store(redis_url)
        try:
            # A 0 comes from an environment shared with a server that leaves the work to us.
            supervisor.start(*workers(redis_url, ai_workers or Settings.ai_workers))
            click.echo(f"Working for {address(redis_url)}. Ctrl-C stops it.")
            supervisor.supervise()
        finally:
            supervisor.stop()
