"""Writing a backup or a data set from the store."""

from collections.abc import Callable, Container, Iterable
from typing import BinaryIO, NamedTuple

from doubloon import __version__
from doubloon.logfiles import backups
from doubloon.logfiles.backups import Account, DroppedFeed, Line, Saved
from doubloon.logfiles.writer import to_ndjson
from doubloon.matches import Match
from doubloon.matches.players import player_id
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
    """Writes the signing keys, every player and webhook, and these matches with their secrets."""
    output.write(to_ndjson([backups.header_line(__version__)]))
    players: set[str] = set()
    webhooks = {it.player: it for it in store.webhooks.all()}
    written, live, other_records, damaged = 0, 0, 0, False

    def write_other(line: Line) -> None:
        nonlocal other_records
        output.write(to_ndjson([backups.record_line(line)]))
        other_records += 1

    def write_players(accounts: Iterable[Account | None]) -> None:
        for account in accounts:
            if account and account.name not in players:
                output.write(to_ndjson([backups.record_line(account)]))
                players.add(account.name)
                if account.name in webhooks:
                    write_other(webhooks[account.name])

    for key in store.signing_keys.all():
        write_other(key)
    write_players(store.players.all())
    for match_id in match_ids:
        lines: list[bytes] = []
        try:
            saved = store.backups.read_match(match_id)
            lines = saved.entries
            match = store.events.load(match_id).match
            _add_what_was_told(store, saved, match, webhooks)
            # Somebody may have registered and joined since the export began.
            names = match.player_names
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
    # This comes last, as the feed may drop items during the export.
    if any(dropped := store.feed.dropped()):
        write_other(DroppedFeed(dropped))
    output.write(to_ndjson([backups.footer_line(len(players), written, other_records)]))
    return Exported(written, damaged, len(players), live)


def _add_what_was_told(store: Store, saved: Saved, match: Match, webhooks: Container[str]) -> None:
    """Adds where the feed has the match, and whose webhooks have not been told of its end."""
    if match.listed:
        saved.feed = store.feed.positions(match.id)
    saved.untold_seats = [
        match.players[player_id(name)]
        for name in match.player_names
        if name in webhooks and store.deliveries.is_end_pending(player_id(name), match.id)
    ]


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
