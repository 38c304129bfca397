"""`doubloon import`."""

from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import chain, islice
from typing import Any, TypeVar

import click

from doubloon.cli.admin.stores import require_archive, store_for_command
from doubloon.cli.options import store_settings
from doubloon.cli.progress import count_matches, progress, warn
from doubloon.cli.sources import chunks_of, reading
from doubloon.games.toolkit import join_words, pluralize
from doubloon.logfiles.backups import (
    Account,
    Damage,
    DroppedFeed,
    Item,
    Saved,
    SavedTournament,
    SigningKey,
    Webhook,
    read_saved,
)
from doubloon.services.file_import import FileImport
from doubloon.services.restore import RestoreError
from doubloon.store.log.records import now

REFUSED = "refused"

Added = TypeVar("Added")


@click.command("import")
@click.argument("file", default="-")
@click.option(
    "--keep-secrets",
    is_flag=True,
    help="Do not give live matches fresh secrets. Only for moving a server that was stopped first.",
)
@click.option(
    "--trust-keys",
    is_flag=True,
    help="Take another server's signing keys into a store in use. Whoever has the file can then "
    "sign receipts as this server.",
)
@store_settings
def import_command(file: str, keep_secrets: bool, trust_keys: bool, **options: Any) -> None:
    """Audit a backup, and add whatever of it the store lacks.

    FILE defaults to standard input. It may also be a data set or one log: their matches must be
    over, and do not count for any player in this store. No move is ever replaced, so running this
    twice is harmless.

    The exit status is 1 if anything was refused, and 2 if the file could not be read to its end.
    """
    with reading(file):
        items = read_saved(chunks_of(file))
        # Reads the first item now, so that no store is created for an unreadable file.
        first = list(islice(items, 1))
        with store_for_command(create=True, **options) as store:
            require_archive(store)
            report = _ImportReport(
                FileImport(store, keep_secrets=keep_secrets, trust_keys=trust_keys)
            )
            try:
                for item in progress("Importing", chain(first, items)):
                    report.add(item)
                report.add_keys()
            finally:
                click.echo(report.summary(), err=True)
    if report.failed:
        raise SystemExit(1)


class _ImportReport:
    """Passes each item on to the import, and counts and reports the outcomes."""

    def __init__(self, file_import: FileImport) -> None:
        self._import = file_import
        self._outcomes: dict[str, Counter[str]] = {
            kind: Counter() for kind in ("signing key", "player", "webhook", "tournament", "match")
        }
        self._keys: list[SigningKey] = []
        self.failed = False
        """Whether anything was refused or skipped."""

    def add(self, item: Item) -> None:
        if self._keys and not isinstance(item, SigningKey):
            self.add_keys()
        match item:
            case SigningKey():
                self._keys.append(item)
            case Account():
                self._try("player", f"Player {item.name}", self._import.add_player, item)
            case Webhook():
                self._try("webhook", f"{item.player}'s webhook", self._import.add_webhook, item)
            case Saved():
                number = self._outcomes["match"].total() + 1
                name = f"Match {item.id}" if item.id else f"Log {number} of the file"
                self._try("match", name, self._import.add_match, item)
            case SavedTournament():
                name = f"Tournament {self._outcomes['tournament'].total() + 1} of the file"
                self._try("tournament", name, self._import.add_tournament, item)
            case DroppedFeed():
                self._import.add_dropped_feed(item)
            case Damage():
                self.failed = True
                self._import.note_damage()
                warn(str(item))

    def add_keys(self) -> None:
        """A backup's signing keys come together, and are judged together."""
        keys, self._keys = self._keys, []
        try:
            self._outcomes["signing key"].update(
                self._import.add_signing_keys(keys) if keys else ()
            )
        except RestoreError as error:
            warn(f"The signing keys are refused. {error}")
            self._outcomes["signing key"][REFUSED] += len(keys)
            self.failed = True

    def summary(self) -> str:
        *others, (_, matches) = self._outcomes.items()
        lines = [f"Read {pluralize(it.total(), kind)}: {_tally(it)}." for kind, it in others if it]
        lines.append(f"Read {count_matches(matches.total())}: {_tally(matches)}.")
        if foreign := self._import.foreign_matches:
            lines.append(f"No player here is rated for {count_matches(foreign)} from a data set.")
        if reseeded := self._import.reseeded_matches:
            lines.append(f"Gave fresh secrets to {count_matches(reseeded)} under way.")
        if self._import.players:
            time = datetime.fromtimestamp(min(self._import.latest_change, now()) / 1000, UTC)
            lines.append(
                f"Keys are as of the backup's date (its latest change is of {time:%Y-%m-%d %H:%M} "
                "UTC). One that was replaced since then works again, unless this store knew of it."
            )
        return "\n".join(lines)

    def _try(self, kind: str, name: str, add: Callable[[Added], str], item: Added) -> None:
        try:
            outcome = add(item)
        except RestoreError as error:
            warn(f"{name} is refused. {error}")
            outcome, self.failed = REFUSED, True
        self._outcomes[kind][outcome] += 1


def _tally(outcomes: Counter[str]) -> str:
    return join_words(f"{count} {outcome}" for outcome, count in outcomes.items()) or "none"
