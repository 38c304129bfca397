"""`doubloon import`."""

from collections import Counter
from itertools import chain, islice
from typing import Any

import click

from doubloon.cli.options import store_settings
from doubloon.cli.progress import matches, progress, warn
from doubloon.cli.sources import chunks_of, reading
from doubloon.cli.stores import store_for_command
from doubloon.games.toolkit import counted, listed
from doubloon.logfiles.backups import Account, Damage, Saved, read_saved
from doubloon.matches import Match
from doubloon.store.backups import Backups, RestoreError

REFUSED = "refused"


@click.command("import")
@click.argument("file", default="-")
@store_settings
def import_command(file: str, **where: Any) -> None:
    """Audit a backup, and add what the store lacks of it.

    FILE may also be a data set or one log, whose matches are over. It is standard input if left
    out. No log is ever replaced, so running this twice is harmless. The exit status is 1 if
    anything was refused, and 2 if the file could not be read to its end.
    """
    with reading(file):
        items = read_saved(chunks_of(file))
        # Before a store is made for it.
        first = list(islice(items, 1))
        with store_for_command(create=True, **where) as store:
            importer = _Importer(store.backups)
            try:
                for item in progress("Importing", chain(first, items)):
                    importer.take(item)
            finally:
                click.echo(importer.summary(), err=True)
    if importer.damaged or importer.players[REFUSED] or importer.matches[REFUSED]:
        raise SystemExit(1)


class _Importer:
    def __init__(self, backups: Backups) -> None:
        self._backups = backups
        self._known: set[str] = set()
        self._strangers: set[str] = set()
        self._players_are_lost = False
        self.players: Counter[str] = Counter()
        self.matches: Counter[str] = Counter()
        self.damaged = False

    def take(self, item: Account | Saved | Damage) -> None:
        if isinstance(item, Account):
            self.players[self._player(item)] += 1
        elif isinstance(item, Saved):
            self.matches[self._match(item)] += 1
        else:
            self.damaged = True
            self._players_are_lost |= not self.matches
            warn(f"Lines are skipped, up to the next player or match. {item.cause}")

    def summary(self) -> str:
        lines = [f"Read {matches(self.matches.total())}: {_tally(self.matches)}."]
        if self.players:
            lines.insert(
                0, f"Read {counted(self.players.total(), 'player')}: {_tally(self.players)}."
            )
        return "\n".join(lines)

    def _player(self, account: Account) -> str:
        try:
            restored = self._backups.restore_player(account)
        except RestoreError as error:
            self._strangers.add(account.name)
            warn(f"Player {account.name} is refused. {error}")
            return REFUSED
        self._known.add(account.name)
        return restored

    def _check_players(self, match: Match) -> None:
        """Whoever has a name here, or registers it later, would get its seat."""
        # A finished match may have come from a data set, and never had its players' accounts.
        needs_accounts = self._players_are_lost or not match.over
        for name in match.player_names:
            if name in self._strangers:
                raise RestoreError(f"Its player {name} was refused.")
            if needs_accounts and name not in self._known:
                raise RestoreError(f"The file has no account for its player {name}.")

    def _match(self, saved: Saved) -> str:
        try:
            return self._backups.restore(saved, self._check_players)
        except RestoreError as error:
            name = (
                f"Match {saved.id}" if saved.id else f"Log {self.matches.total() + 1} of the file"
            )
            warn(f"{name} is refused. {error}")
            return REFUSED


def _tally(outcomes: Counter[str]) -> str:
    return listed(f"{count} {outcome}" for outcome, count in outcomes.items()) or "none"
