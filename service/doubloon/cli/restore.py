"""`doubloon import`."""

from collections import Counter
from datetime import UTC, datetime
from functools import partial
from itertools import chain, islice
from typing import Any

import click

from doubloon.cli.options import store_settings
from doubloon.cli.progress import matches, progress, warn
from doubloon.cli.sources import chunks_of, reading
from doubloon.cli.stores import store_for_command
from doubloon.games.toolkit import join_words, pluralize
from doubloon.logfiles.backups import Account, Damage, Saved, read_saved
from doubloon.matches import Match
from doubloon.services.restore import RestoreError, Restorer
from doubloon.store.log.records import now

REFUSED = "refused"


@click.command("import")
@click.argument("file", default="-")
@click.option(
    "--keep-secrets",
    is_flag=True,
    help="Give live matches no fresh secrets. Only for moving a server that was stopped first.",
)
@store_settings
def import_command(file: str, keep_secrets: bool, **where: Any) -> None:
    """Audit a backup, and add what the store lacks of it.

    FILE may also be a data set or one log, whose matches are over, and count for no player here.
    It is standard input if left out. No move is ever replaced, so running this twice is harmless.
    The exit status is 1 if anything was refused, and 2 if the file could not be read to its end.
    """
    with reading(file):
        items = read_saved(chunks_of(file))
        # Before a store is made for it.
        first = list(islice(items, 1))
        with store_for_command(create=True, **where) as store:
            importer = _Importer(Restorer(store, keep_secrets=keep_secrets))
            try:
                for item in progress("Importing", chain(first, items)):
                    importer.take(item)
            finally:
                click.echo(importer.summary(), err=True)
    if importer.damaged or importer.players[REFUSED] or importer.matches[REFUSED]:
        raise SystemExit(1)


class _Importer:
    def __init__(self, restorer: Restorer) -> None:
        self._restorer = restorer
        self._newest = self._foreign = 0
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
                0, f"Read {pluralize(self.players.total(), 'player')}: {_tally(self.players)}."
            )
        if self._foreign:
            lines.append(f"No player here is rated for {matches(self._foreign)} from a data set.")
        if reseeded := self._restorer.reseeded:
            lines.append(f"Gave fresh secrets to {matches(reseeded)} under way.")
        if self._known:
            time = datetime.fromtimestamp(min(self._newest, now()) / 1000, UTC)
            lines.append(
                f"Keys are as of the backup's date (its latest change is of {time:%Y-%m-%d %H:%M} "
                "UTC). One that was replaced since then works again, unless this store knew of it."
            )
        return "\n".join(lines)

    def _player(self, account: Account) -> str:
        try:
            restored = self._restorer.restore_player(account)
        except RestoreError as error:
            self._strangers.add(account.name)
            warn(f"Player {account.name} is refused. {error}")
            return REFUSED
        self._known.add(account.name)
        self._newest = max(self._newest, account.keyed_at)
        return restored

    def _is_foreign(self, saved: Saved, match: Match) -> bool:
        """Whoever has a name here, or registers it later, must not get another player's seat."""
        if saved.foreign:
            return True
        self._newest = max(self._newest, match.at)
        for name in match.player_names:
            if name in self._strangers:
                raise RestoreError(f"Its player {name} was refused.")
            if name not in self._known and (self._players_are_lost or not match.over):
                raise RestoreError(f"The file has no account for its player {name}.")
        # A backup of format 1 does not mark what came from a data set, but lacks its accounts.
        return not self._known.issuperset(match.player_names)

    def _match(self, saved: Saved) -> str:
        try:
            restored = self._restorer.restore(saved, partial(self._is_foreign, saved))
        except RestoreError as error:
            name = (
                f"Match {saved.id}" if saved.id else f"Log {self.matches.total() + 1} of the file"
            )
            warn(f"{name} is refused. {error}")
            return REFUSED
        self._foreign += saved.foreign
        return restored


def _tally(outcomes: Counter[str]) -> str:
    return join_words(f"{count} {outcome}" for outcome, count in outcomes.items()) or "none"
