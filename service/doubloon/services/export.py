"""Writing a backup or a data set from the store."""

from collections.abc import Callable, Iterable
from typing import BinaryIO, NamedTuple

from doubloon import __version__
from doubloon.logfiles import backups
from doubloon.logfiles.backups import Account, DroppedFeed, Line, Saved
from doubloon.logfiles.writer import to_ndjson
from doubloon.matches import Match
from doubloon.matches.players import player_id
from doubloon.matches.refusals import NotFoundError
from doubloon.store import Store
from doubloon.store.log.cache import DamagedLogError

Warn = Callable[[str], None]
WriteLog = Callable[[Match, list[bytes]], object]


class Exported(NamedTuple):
    matches: int
    found_damage: bool
    players: int = 0
    live_matches: int = 0
    """Those whose secrets were written."""
    tournaments: int = 0


class _Head(NamedTuple):
    """A tournament as it was when the export read it."""

    seq: int
    names: list[str]
    match_ids: list[str]
    live: set[str]
    withdrawn: set[str]


def write_backup(store: Store, match_ids: Iterable[str], output: BinaryIO, warn: Warn) -> Exported:
    """Writes the signing keys, every player, webhook and tournament, and these matches."""
    return _BackupWriter(store, output, warn).write(match_ids)


class _BackupWriter:
    def __init__(self, store: Store, output: BinaryIO, warn: Warn) -> None:
        self._store = store
        self._output = output
        self._warn = warn
        self._webhooks = {it.player: it for it in store.webhooks.all()}
        self._players: set[str] = set()
        self._matches = self._live_matches = self._other_records = 0
        self._found_damage = False

    def write(self, match_ids: Iterable[str]) -> Exported:
        store = self._store
        self._write([backups.header_line(__version__)])
        for key in store.signing_keys.all():
            self._write_other(key)
        self._write_players(store.players.all())
        # A tournament is read before its matches, so each of its results has its match's end. It is
        # written after them, so an import into a running server does not create them anew.
        heads = self._read_tournaments()
        of_tournaments = {it for head in heads.values() for it in head.match_ids}
        for match_id in match_ids:
            if match_id not in of_tournaments:
                # One that a tournament has made since it was read would be a stray.
                self._write_match(match_id, unless=lambda it: it.tournament in heads)
        for tournament_id, head in heads.items():
            self._write_tournament(tournament_id, head)
        # This comes last, as the feed may drop items during the export.
        if any(dropped := store.feed.dropped()):
            self._write_other(DroppedFeed(dropped))
        players, matches = len(self._players), self._matches
        self._write([backups.footer_line(players, matches, self._other_records)])
        return Exported(matches, self._found_damage, players, self._live_matches, len(heads))

    def _read_tournaments(self) -> dict[str, _Head]:
        heads = {}
        for tournament_id in self._store.tournament_maintenance.ids():
            try:
                tournament = self._store.tournaments.load(tournament_id)
                names = [tournament.organiser, *tournament.tallies]
                heads[tournament_id] = _Head(
                    tournament.seq,
                    names,
                    [*tournament.matches],
                    {*tournament.live},
                    {*tournament.withdrawn},
                )
            except DamagedLogError as error:
                self._report_damage(f"Tournament {tournament_id} is left out. {error}")
            except NotFoundError:
                continue  # It was deleted meanwhile.
        return heads

    def _write_tournament(self, tournament_id: str, head: _Head) -> None:
        def shows_a_later_withdrawal(match: Match) -> bool:
            """The saved log would lack its cause. A restore creates such a match anew."""
            if match.id not in head.live or not match.forfeited:
                return False
            left = self._store.tournaments.load(tournament_id).withdrawn - head.withdrawn
            return not left.isdisjoint(match.player_names)

        self._write_missing_players(head.names)
        for match_id in head.match_ids:
            self._write_match(match_id, unless=shows_a_later_withdrawal)
        if lines := [*self._store.tournaments.lines(tournament_id, head.seq)]:
            self._write(lines)
            self._other_records += 1

    def _write_match(self, match_id: str, unless: Callable[[Match], bool]) -> None:
        lines: list[bytes] = []
        try:
            saved = self._store.backups.read_match(match_id)
            lines = saved.entries
            match = self._store.events.load_for_upkeep(match_id).match
            if not saved.foreign and unless(match):
                return
            self._add_what_was_told(saved, match)
            self._write_missing_players(match.player_names)
        except DamagedLogError as error:
            outcome = "written as it is, and will not import" if lines else "left out"
            self._report_damage(f"Match {match_id} is {outcome}. {error}")
        except NotFoundError:
            return  # The match was deleted meanwhile.
        if lines:
            self._write([backups.match_line(saved), *lines])
            self._matches += 1
            self._live_matches += saved.secret is not None

    def _add_what_was_told(self, saved: Saved, match: Match) -> None:
        """Adds where the feed has the match, and whose webhooks have not been told of its end."""
        if match.listed:
            saved.feed = self._store.feed.positions(match.id)
        with_webhooks = (player_id(it) for it in match.player_names if it in self._webhooks)
        untold = (it for it in with_webhooks if self._store.deliveries.is_end_pending(it, match.id))
        saved.untold_seats = [match.players[it] for it in untold]

    def _write_missing_players(self, names: Iterable[str]) -> None:
        """Somebody may have registered since the export began."""
        missing = (name for name in names if name not in self._players)
        self._write_players(map(self._store.players.find_including_deleted, missing))

    def _write_players(self, accounts: Iterable[Account | None]) -> None:
        for account in accounts:
            if account and account.name not in self._players:
                self._write([backups.record_line(account)])
                self._players.add(account.name)
                if account.name in self._webhooks:
                    self._write_other(self._webhooks[account.name])

    def _write_other(self, line: Line) -> None:
        self._write([backups.record_line(line)])
        self._other_records += 1

    def _write(self, lines: Iterable[bytes]) -> None:
        self._output.write(to_ndjson(lines))

    def _report_damage(self, message: str) -> None:
        self._warn(message)
        self._found_damage = True


def write_data_set(
    store: Store,
    match_ids: Iterable[str],
    wanted: Callable[[Match], bool],
    write: WriteLog,
    warn: Warn,
) -> Exported:
    """Writes the logs of the wanted matches, without any credentials."""
    written, damaged = 0, False
    for match_id in match_ids:
        try:
            match = store.events.load_for_upkeep(match_id).match
            lines = store.events.lines(match_id, -1, match.seq) if wanted(match) else []
        except NotFoundError:
            continue  # The match was deleted meanwhile.
        except DamagedLogError as error:
            warn(f"Match {match_id} is left out. {error}")
            damaged = True
            continue
        if not lines:
            continue
        if match.open_seats and not (match.listed or match.over):
            warn("An unlisted match with an open seat is left out, as its id lets anybody join.")
            continue
        write(match, lines)
        written += 1
    return Exported(written, damaged)
