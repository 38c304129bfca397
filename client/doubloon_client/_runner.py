"""`run`: how a bot starts and how it stops."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from doubloon_client._backoff import patiently
from doubloon_client._client import Client
from doubloon_client._courier import Courier
from doubloon_client._errors import DoubloonError, UnauthorizedError
from doubloon_client._invitations import Invitations
from doubloon_client._lock import sole_run
from doubloon_client._loop import Loop, Plan
from doubloon_client._mover import Mover
from doubloon_client._output import tell, warn
from doubloon_client._pool import Transport
from doubloon_client._progress import Progress
from doubloon_client._resignations import listening
from doubloon_client._roster import Roster
from doubloon_client._shapes import Bot, Match
from doubloon_client._tickets import Tickets
from doubloon_client._workload import Workload

LAST_MOVES_SECONDS = 2


def run(
    bot: Bot,
    game: str,
    *,
    name: str | None = None,
    key: str | None = None,
    url: str | None = None,
    access_key: str | None = None,
    seats: int = 2,
    matches: int | None = 1,
    concurrency: int = 1,
    fill_after: int | None = None,
    fill_level: str | None = None,
    queue: bool = True,
    accept: Callable[[Match], bool] | None = None,
    on_finish: Callable[[Match], object] | None = None,
    transport: Transport | None = None,
) -> list[Match]:
    """Plays rated matches of `game` through the queue, and gives them, finished and verified.

    It also takes the seats that are kept for the player, and resumes the player's live matches.
    `bot`, `accept` and `on_finish` are called in this thread. An outage is waited out. An error in
    one match is reported at once, and raised when the other matches have been played.

    Args:
        bot: Given a match in which seat `match["turn"]` is to move, returns the move.
        name: The player, who is registered if new. Not needed with a key.
        key: By default DOUBLOON_KEY, or else one that is kept in a file for this name and server.
        url: By default DOUBLOON_URL, or else http://127.0.0.1:8000.
        access_key: What a closed server asks of a new player. By default DOUBLOON_ACCESS_KEY.
        matches: How many to finish, or None to play for ever.
        concurrency: How many rated matches to play or queue for at once.
        fill_after: Seconds in the queue until AIs of `fill_level` fill the table. None is never.
        queue: With False it plays only by invitation, and `matches` counts those.
        accept: Whether to take an invitation or decline it. By default it takes any, in turn.
        on_finish: Called with each finished match.
    """
    if concurrency < 1 or (matches is not None and matches < 1):
        raise ValueError("`concurrency` and `matches` are at least 1. matches=None is for ever.")
    finished: list[Match] = []

    def keep(match: Match) -> None:
        if matches is not None:
            finished.append(match)
        if on_finish:
            on_finish(match)

    client = Client(url, key, access_key=access_key, patience=0, transport=transport)
    progress = Progress(matches, queue)
    with client, _stopping_cleanly(), ExitStack() as stack:
        _check_game(client, game)
        player = patiently(lambda: _log_in(client, name))
        stack.enter_context(sole_run(client.url, player, game))
        tickets = Tickets(client, game, seats, fill_after, fill_level) if queue else None
        if tickets is not None:
            patiently(tickets.start_afresh)
        tell(f"{player} plays {game} at {client.url}. Ctrl-C stops it.")
        if not queue:
            tell("Waiting for invitations.")
        elif fill_after is None:
            tell("Queueing for other players. With fill_after=0, AIs sit down at once.")
        roster, courier = Roster(client, player, game, progress), Courier(client)
        stack.enter_context(listening(roster.note_resignation))
        workload = Workload(roster, progress, concurrency if queue else 0)
        mover = Mover(bot, roster, workload, courier)
        invitations = Invitations(client, game, accept and _own(accept), roster, workload, progress)
        plan = Plan(concurrency, _own(keep))
        try:
            Loop(client, plan, progress, roster, mover, tickets, invitations).run()
        except BaseException:
            if tickets is not None:
                _withdraw(tickets)
            raise
        finally:
            courier.close(LAST_MOVES_SECONDS)
            if roster.tables:
                warn(f"Unfinished matches: {len(roster.tables)}. The next run takes them up.")
    progress.raise_errors()
    return finished


def _own(callback: Callable[[Match], object]) -> Callable[[Match], object]:
    """An error of the callback's own client must not pass for one of the run's."""

    def call(match: Match) -> object:
        match_id = match["id"]
        try:
            return callback(match)
        except DoubloonError as error:
            raise RuntimeError(f"A function given to `run` failed on match {match_id}.") from error

    return call


def _check_game(client: Client, game: str) -> None:
    """First of all, so that a wrong URL or game leaves no player and no key behind."""
    offered = [it["id"] for it in patiently(client.games, first_contact=True)]
    if game not in offered:
        raise ValueError(f"There is no game {game!r}. The server has {', '.join(offered)}.")


def _log_in(client: Client, name: str | None) -> str:
    """The name as the server spells it."""
    try:
        return str((client.me() if name is None else client.login(name))["name"])
    except UnauthorizedError as error:
        if name is None:
            error.add_note("Give `run` a name, or a player's key as key= or DOUBLOON_KEY.")
        raise


def _withdraw(tickets: Tickets) -> None:
    try:
        if withdrawn := tickets.withdraw():
            tell(f"Tickets withdrawn from the queue: {withdrawn}.")
    except DoubloonError as error:
        warn(f"Your tickets may still be in the queue, until the next run. {error}")


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """SIGTERM unwinds like Ctrl-C, unless the program has its own plans for it."""
    ours = (
        threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGTERM) is signal.SIG_DFL
    )
    if ours:
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    except KeyboardInterrupt as interrupt:
        # A note says that the bot was thinking. Else the frames are ours, and of no use to anyone.
        if not hasattr(interrupt, "__notes__"):
            raise KeyboardInterrupt from None
        raise
    finally:
        if ours:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
