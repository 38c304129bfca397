"""Importing one file: decides which of its matches count for the players in this store."""

from collections.abc import Sequence
from functools import partial

from doubloon.logfiles.backups import (
    Account,
    DroppedFeed,
    Saved,
    SavedTournament,
    SigningKey,
    Webhook,
)
from doubloon.matches import Match
from doubloon.matches.entries import UnreadableLogError
from doubloon.matches.players import AI_PREFIX
from doubloon.services.restore import Restored, RestoreError, Restorer
from doubloon.store import Store
from doubloon.store.signing_keys import MAX_KEYS
from doubloon.tournaments.audit import TournamentFaultError, audit_tournament

KEY_KNOWN = "already there or revoked"
KEY_LEFT_OUT = "left out, as this store has none of them (see --trust-keys)"


class FileImport:
    """Takes a file's records in order. Raises RestoreError for one that is refused."""

    def __init__(self, store: Store, *, keep_secrets: bool, trust_keys: bool) -> None:
        self._store = store
        self._restorer = Restorer(store, keep_secrets=keep_secrets)
        self._trust_keys = trust_keys
        self._refused_players: set[str] = set()
        self._past_the_players = False
        self._accounts_are_damaged = False
        self.players: set[str] = set()
        """The names of the accounts that were accepted."""
        self.foreign_matches = 0
        self.latest_change = 0
        """The time of the newest key or entry, which dates a backup."""

    @property
    def reseeded_matches(self) -> int:
        return self._restorer.reseeded

    def add_player(self, account: Account) -> Restored:
        try:
            restored = self._restorer.restore_player(account)
        except RestoreError:
            self._refused_players.add(account.name)
            raise
        self.players.add(account.name)
        self.latest_change = max(self.latest_change, account.keyed_at)
        return restored

    def add_webhook(self, webhook: Webhook) -> Restored:
        """If the store has one already, or has removed one, the newer of the two is kept."""
        if webhook.player not in self.players:
            raise RestoreError("Its player was not imported.")
        if (webhook.url is None) != (webhook.secret is None):
            raise RestoreError("It has only one of `url` and `secret`.")
        return Restored.ADDED if self._store.webhooks.save(webhook) else Restored.UNCHANGED

    def add_signing_keys(self, saved: Sequence[SigningKey]) -> list[str]:
        """Whoever made the file could sign with its keys, so a store in use takes only its own."""
        store, known = self._store, self._store.signing_keys.all()
        is_related = not set(known).isdisjoint(saved)
        if not (self._trust_keys or is_related or self._is_unused()):
            return [KEY_LEFT_OUT] * len(saved)
        if len({*known, *saved}) > MAX_KEYS:
            raise RestoreError(f"The store would have over {MAX_KEYS} keys, the limit.")
        return [Restored.ADDED if store.signing_keys.add(it) else KEY_KNOWN for it in saved]

    def add_dropped_feed(self, feed: DroppedFeed) -> None:
        self._store.feed.restore_dropped(tuple(feed.dropped))

    def add_match(self, saved: Saved) -> Restored:
        self._past_the_players = True
        restored = self._restorer.restore(saved, partial(self._is_foreign, saved))
        self.foreign_matches += saved.foreign
        return restored

    def add_tournament(self, saved: SavedTournament) -> str:
        """Only a backup's is added, as a namesake here must not run it or play in it."""
        if not saved.in_backup:
            return "left out, as only a backup restores one"
        try:
            tournament = audit_tournament(saved.entries)
        except TournamentFaultError as error:
            raise RestoreError(f"Its {error}") from None
        except UnreadableLogError as error:
            raise RestoreError(str(error)) from None
        for name in (tournament.organiser, *tournament.tallies):
            if name not in self.players and not name.startswith(AI_PREFIX):
                raise RestoreError(f"Its player {name} was not imported.")
        return self._restorer.restore_tournament(saved.entries)

    def note_damage(self) -> None:
        """Records that lines were skipped. Before the first match, they may have been accounts."""
        self._accounts_are_damaged |= not self._past_the_players

    def _is_unused(self) -> bool:
        return not self._store.players.count() and self._store.backups.has_no_match()

    def _is_foreign(self, saved: Saved, match: Match) -> bool:
        """Refuses a match in which a local or future namesake would get another player's seat."""
        if saved.foreign:
            return True
        self.latest_change = max(self.latest_change, match.at)
        for name in match.player_names:
            if name in self._refused_players:
                raise RestoreError(f"Its player {name} was refused.")
            if name not in self.players and (self._accounts_are_damaged or not match.over):
                raise RestoreError(f"The file has no account for its player {name}.")
        # A backup of format 1 does not mark a data set's matches, but has no accounts for them.
        return not self.players.issuperset(match.player_names)
