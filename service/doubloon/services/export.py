"""Writing a backup or a data set from the store."""

from collections.abc import Callable, Iterable
from typing import BinaryIO, NamedTuple

from doubloon import __version__
from doubloon.logfiles import backups
from doubloon.logfiles.backups import Account
from doubloon.logfiles.writer import to_ndjson
from doubloon.matches import Match
from doubloon.matches.refusals import RefusedError
from doubloon.store import Store
from doubloon.store.log.cache import DamagedLogError

Warn = Callable[[str], None]


class Exported(NamedTuple):
    matches: int
    found_damage: bool
    players: int = 0
    live_matches: int = 0
    """Those whose secrets were written."""


def write_backup(store: Store, match_ids: Iterable[str], output: BinaryIO, warn: Warn) -> Exported:
    """Writes every player, and these matches with their secrets and token hashes."""
    output.write(to_ndjson([backups.header_line(__version__)]))
    players: set[str] = set()
    written, live, damaged = 0, 0, False

    def write_players(accounts: Iterable[Account | None]) -> None:
        for account in accounts:
            if account and account.name not in players:
                output.write(to_ndjson([backups.player_line(account)]))
                players.add(account.name)

    write_players(store.players.all())
    for match_id in match_ids:
        lines: list[bytes] = []
        try:
            saved = store.backups.read_match(match_id)
            lines = saved.entries
            # Somebody may have registered and joined since the export began.
            names = store.events.load(match_id).match.player_names
            write_players(
                store.players.find_including_deleted(name) for name in names if name not in players
            )
        except DamagedLogError as error:
            outcome = "written as it is, and will not import" if lines else "left out"
            warn(f"Match {match_id} is {outcome}. {error}")
            damaged = True
        except RefusedError:
            continue  # The match was deleted meanwhile.
        if not lines:
            continue
        written, live = written + 1, live + (saved.secret is not None)
        output.write(to_ndjson([backups.match_line(saved), *lines]))
    output.write(to_ndjson([backups.footer_line(len(players), written)]))
    return Exported(written, damaged, len(players), live)


def write_data_set(
    store: Store,
    match_ids: Iterable[str],
    wanted: Callable[[Match], bool],
    output: BinaryIO,
    warn: Warn,
) -> Exported:
    """Writes the logs of the wanted matches, without any credentials."""
    written, damaged = 0, False
    for match_id in match_ids:
        try:
            match = store.events.load(match_id).match
            lines = store.events.lines(match_id, -1, match.seq) if wanted(match) else []
        except RefusedError:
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
        output.write(to_ndjson(lines))
        written += 1
    return Exported(written, damaged)
