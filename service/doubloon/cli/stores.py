"""Opens the store for a command, and turns its failures into one line."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from doubloon.cli.stopping import stoppable
from doubloon.matches.refusals import RefusedError
from doubloon.runtime.store_access import opened_store
from doubloon.runtime.store_settings import StoreSettings
from doubloon.store import Store, StoreError


@contextmanager
def store_for_command(*, create: bool = False, **where: Any) -> Iterator[Store]:
    with stoppable(status=130):
        try:
            with opened_store(settings=StoreSettings(**where), create=create) as store:
                yield store
        except StoreError as error:
            raise click.ClickException(f"the store failed ({error}): run this again") from None
        except OSError as error:
            if not error.filename:
                raise
            raise click.ClickException(f"cannot use {error.filename}: {error.strerror}") from None
        except RefusedError as refusal:
            raise click.ClickException(refusal.detail) from None


def whole_archive(store: Store) -> None:
    """For a command that would otherwise pass over the archived matches without a word."""
    if why := store.removal.why_no_archive():
        raise click.ClickException(why)
