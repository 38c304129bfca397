"""Opens the store for a command, and turns its failures into one line."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click
from click.core import ParameterSource

from doubloon.cli.progress import warn
from doubloon.cli.signals import stoppable
from doubloon.matches.refusals import RefusedError
from doubloon.runtime.store_access import opened_store
from doubloon.runtime.store_settings import StoreSettings
from doubloon.store import Store, StoreError


@contextmanager
def store_for_command(
    *, create: bool = False, read_only: bool = False, **options: Any
) -> Iterator[Store]:
    _check_conflicting_options()
    settings = StoreSettings(**options)
    with stoppable(status=130):
        try:
            with opened_store(settings=settings, create=create, read_only=read_only) as store:
                yield store
        except StoreError as error:
            raise click.ClickException(f"the store failed ({error}): run this again") from None
        except OSError as error:
            if not error.filename:
                raise
            raise click.ClickException(f"cannot use {error.filename}: {error.strerror}") from None
        except RefusedError as refusal:
            raise click.ClickException(refusal.detail) from None


def _check_conflicting_options() -> None:
    """Refuses --data-dir beside DOUBLOON_REDIS_URL, so that no command uses the wrong store."""
    source = click.get_current_context().get_parameter_source
    if source("data_dir") is not ParameterSource.COMMANDLINE:
        return
    if source("redis_url") is ParameterSource.ENVIRONMENT:
        raise click.UsageError(
            "--data-dir names one store, and DOUBLOON_REDIS_URL another: "
            "unset the variable, or leave out the option"
        )
    if source("redis_url") is ParameterSource.COMMANDLINE:
        warn("--data-dir is not used beside --redis-url.")


def require_archive(store: Store) -> None:
    """Fails if the archive is missing, as the command would take archived matches for absent."""
    if why := store.removal.why_no_archive():
        raise click.ClickException(why)


def list_with_archive(store: Store, list_ids: Callable[[], list[str]]) -> list[str]:
    """Listing a large store takes a while, and the archive may go missing meanwhile."""
    require_archive(store)
    ids = list_ids()
    require_archive(store)
    return ids
