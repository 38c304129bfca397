"""The workers' steps: count results, pair rounds, create matches, and start or end on time.

A match's id is logged before the match is created, and its result is logged only while the
tournament has it as live. So a step that is repeated after a crash makes and counts nothing twice.
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from doubloon.games import Json
from doubloon.matches import Match, commands
from doubloon.matches.chance import SECRET_BYTES
from doubloon.matches.clocks import MAX_GRACE_MS
from doubloon.matches.refusals import NotFoundError, RefusedError
from doubloon.services.tournaments.organising import start_event
from doubloon.store import Store
from doubloon.store.errors import unwrap
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.log.draft import Draft
from doubloon.store.log.records import now
from doubloon.store.owners import Owner
from doubloon.tournaments import matches, rules
from doubloon.tournaments.tournament import Status, Tournament

MAX_LIVE_MATCHES = 256
MATCHES_PER_STEP = 32
# Enough to pair a round, invite to its first matches, and see that nothing is left.
STEPS_PER_TURN = 4
# A tournament that waits for room in the store looks again after this long.
NO_ROOM_MS = 2000
# One whose time has come waits for the next heartbeat.
RECHECK_MS = 250


def count_results(store: Store, tournament_id: str, ended: Sequence[Match]) -> None:
    """Logs the results of a tournament's matches, unless it has them already."""

    def decide(tournament: Tournament) -> list[Json]:
        live = {} if tournament.over else tournament.live
        return [matches.report(it) for it in ended if it.id in live]

    # A deleted tournament needs no result, and one that is being imported will ask for it.
    with suppress(NotFoundError):
        store.tournaments.update(tournament_id, decide)


def advance(store: Store, tournament_id: str) -> bool:
    """Takes a few of a due tournament's steps. Returns whether it is still due."""
    work = store.tournament_work
    for _ in range(STEPS_PER_TURN):
        tournament = store.tournaments.load(tournament_id)
        tournament.require_game()
        events, due_at = _next_events(store, tournament)
        head = tournament.seq, tournament.hash
        if events:
            store.tournaments.append(tournament, events)
        is_idle = not (_confirm_matches(store, tournament_id) or events)
        if is_idle and work.settle(tournament_id, *head, due_at):
            return False
    work.postpone(tournament_id, 0)
    return True


def _next_events(store: Store, tournament: Tournament) -> tuple[list[Json], int | None]:
    """Returns the events that are due. If there are none, it also returns when to look again."""
    if tournament.status is Status.OPEN:
        return _open_events(store, tournament)
    if rules.is_between_rounds(tournament):
        return [rules.after_round(tournament)], None
    room = 0 if tournament.over else MAX_LIVE_MATCHES - len(tournament.live)
    seatings = list(islice(rules.playable(tournament), max(0, min(room, MATCHES_PER_STEP))))
    if seatings and not (seatings := seatings[: _room_in_store(store, tournament)]):
        return [], now() + NO_ROOM_MS
    return list(map(rules.invite, seatings)), None


def _open_events(store: Store, tournament: Tournament) -> tuple[list[Json], int | None]:
    """If the service was down just before its time, bots get a while longer to enter."""
    game, uptime = tournament.require_game(), store.uptime.read_by_game()
    until = rules.open_until(tournament)
    for down, back in uptime.outages_of(game):
        if down < until and back > tournament.created_at:
            until = max(until, back + MAX_GRACE_MS)
    # A time has passed only once the service is known to have been up beyond it.
    if until > uptime.up_until(game):
        return [], max(until, now() + RECHECK_MS)
    if tournament.terms["starts_at"] is None:
        return [rules.cancel(tournament, "never_started")], None
    if not rules.can_start(tournament):
        return [rules.cancel(tournament, "too_few_entrants")], None
    return [start_event(tournament)], None


def _room_in_store(store: Store, tournament: Tournament) -> int:
    """How many matches may begin. Beyond its organiser's share, it plays one at a time."""
    if not store.capacity.has_room():
        return 0
    try:
        store.capacity.require_share(store.tournaments.owner(tournament.id))
    except RefusedError:
        return 0 if tournament.live else 1
    return MATCHES_PER_STEP


def _confirm_matches(store: Store, tournament_id: str) -> bool:
    """Makes some unconfirmed matches agree with the log. Returns whether there were any."""
    if not (unconfirmed := store.tournament_work.unconfirmed(tournament_id, MATCHES_PER_STEP)):
        return False
    # It is loaded after them, so it has the entries that made them unconfirmed.
    tournament = store.tournaments.load(tournament_id)
    match_ids = [it for it in dict.fromkeys(unconfirmed.values()) if it in tournament.live]
    found = dict(zip(match_ids, store.events.load_all(match_ids), strict=True))
    missing = [it for it, outcome in found.items() if isinstance(outcome, NotFoundError)]
    # A damaged match has been set aside. It is played again once the operator deletes it.
    stored = [
        unwrap(outcome).match
        for it, outcome in found.items()
        if it not in missing and not isinstance(outcome, DamagedLogError)
    ]
    if ended := [it for it in stored if it.over]:
        count_results(store, tournament_id, ended)
    live = [it.id for it in stored if not it.over]
    if missing and not tournament.over:
        owner = store.tournaments.owner(tournament_id)
        for created in store.events.create_all([_draft(tournament, it, owner) for it in missing]):
            unwrap(created)
        # Another worker may have looked for them too early, after a cancellation or a withdrawal.
        tournament, live = store.tournaments.load(tournament_id), live + missing
    if tournament.over or tournament.withdrawn:
        for outcome in store.events.update_all(live, partial(_take_out_leavers, tournament)):
            unwrap(outcome)
    store.tournament_work.confirm(tournament_id, [*unconfirmed])
    return True


def _draft(tournament: Tournament, match_id: str, owner: Owner) -> Draft:
    draft = Draft(None, secrets.token_bytes(SECRET_BYTES), owner)
    draft.execute(matches.create_match(tournament, match_id, draft.secret))
    draft.set_creator(tournament.organiser)
    _take_out_leavers(tournament, draft)
    return draft


def _take_out_leavers(tournament: Tournament, draft: Draft) -> None:
    """Aborts a cancelled tournament's match, or forfeits the seats of those who have withdrawn."""
    if tournament.status is Status.CANCELLED and not draft.match.over:
        draft.execute(commands.CANCEL)
    for seat, holder in enumerate(draft.match.seats):
        is_playing = not (draft.match.over or seat in draft.match.resigned)
        if is_playing and holder.get("name") in tournament.withdrawn:
            draft.execute(commands.withdraw(seat))
