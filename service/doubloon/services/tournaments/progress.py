"""The workers' steps: count results, pair rounds, create matches, and start or end on time.

A match's id is logged before the match is created, and its result is logged only while the
tournament has it as live. So a step that is repeated after a crash makes and counts nothing twice.
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from doubloon.games import Json
from doubloon.matches import Match, commands
from doubloon.matches.chance import SECRET_BYTES
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services.tournaments.organising import start_event
from doubloon.store import Store
from doubloon.store.errors import unwrap
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.log.draft import Draft
from doubloon.store.log.records import Record, now
from doubloon.store.owners import Owner
from doubloon.tournaments import matches, rules
from doubloon.tournaments.tournament import Status, Tournament

MAX_LIVE_MATCHES = 256
MATCHES_PER_STEP = 32
# Enough to pair a round, invite to its first matches, and see that nothing is left.
STEPS_PER_TURN = 4
# A tournament that waits for room in the store looks again after this long.
NO_ROOM_MS = 2000


def count_results(store: Store, tournament_id: str, ended: Sequence[Match]) -> None:
    """Logs the results of a tournament's matches, unless it has them already."""

    def decide(tournament: Tournament) -> list[Json]:
        live = {} if tournament.over else tournament.live
        return [matches.report(it) for it in ended if it.id in live]

    try:
        store.tournaments.update(tournament_id, decide)
    except RefusedError as refusal:
        # A deleted tournament needs no result, and one that is being imported will ask for it.
        if refusal.code is not Code.NOT_FOUND:
            raise


def advance(store: Store, tournament_id: str) -> bool:
    """Takes a few of a due tournament's steps. Returns whether it is still due."""
    work = store.tournament_work
    for _ in range(STEPS_PER_TURN):
        tournament = store.tournaments.load(tournament_id)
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
        if now() < (until := rules.open_until(tournament)):
            return [], until
        if tournament.terms["starts_at"] is None:
            return [rules.cancel(tournament, "never_started")], None
        if not rules.can_start(tournament):
            return [rules.cancel(tournament, "too_few_entrants")], None
        return [start_event(tournament)], None
    if rules.is_between_rounds(tournament):
        return [rules.after_round(tournament)], None
    room = 0 if tournament.over else MAX_LIVE_MATCHES - len(tournament.live)
    seatings = list(islice(rules.playable(tournament), max(0, min(room, MATCHES_PER_STEP))))
    if seatings and not _has_room(store, tournament):
        return [], now() + NO_ROOM_MS
    return list(map(rules.invite, seatings)), None


def _has_room(store: Store, tournament: Tournament) -> bool:
    """Beyond its organiser's share of the store, it begins matches only while it has none."""
    with suppress(RefusedError):
        store.capacity.require_room()
        if tournament.live:
            store.capacity.require_share(store.tournaments.owner(tournament.id))
        return True
    return False


def _confirm_matches(store: Store, tournament_id: str) -> bool:
    """Makes some unconfirmed matches agree with the log. Returns whether there were any."""
    if not (unconfirmed := store.tournament_work.unconfirmed(tournament_id, MATCHES_PER_STEP)):
        return False
    # It is loaded after them, so it has the entries that made them unconfirmed.
    tournament = store.tournaments.load(tournament_id)
    match_ids = [it for it in dict.fromkeys(unconfirmed.values()) if it in tournament.live]
    found = dict(zip(match_ids, store.events.load_all(match_ids), strict=True))
    missing = [it for it, outcome in found.items() if _is_missing(outcome)]
    owner = store.tournaments.owner(tournament_id)
    drafts = [_draft_match(tournament, it, owner) for it in missing]
    # One that another worker creates first is looked at again, as it may need to be aborted.
    created = map(unwrap, store.events.create_all(drafts))
    contested = {it for it, was_created in zip(missing, created, strict=True) if not was_created}
    # A damaged match has been set aside. It is played again once the operator deletes it.
    stored = [
        unwrap(outcome).match
        for it, outcome in found.items()
        if it not in missing and not isinstance(outcome, DamagedLogError)
    ]
    if tournament.status is Status.CANCELLED:
        for outcome in store.events.update_all([it.id for it in stored], _abort):
            unwrap(outcome)
    elif ended := [it for it in stored if it.over]:
        count_results(store, tournament_id, ended)
    done = [token for token, match_id in unconfirmed.items() if match_id not in contested]
    store.tournament_work.confirm(tournament_id, done)
    return True


def _is_missing(outcome: Record | Exception) -> bool:
    return isinstance(outcome, RefusedError) and outcome.code is Code.NOT_FOUND


def _draft_match(tournament: Tournament, match_id: str, owner: Owner) -> Draft:
    draft = Draft(None, secrets.token_bytes(SECRET_BYTES), owner)
    draft.execute(matches.create_match(tournament, match_id, draft.secret))
    draft.set_creator(tournament.organiser)
    if tournament.status is Status.CANCELLED:
        _abort(draft)
    for seat, name in enumerate(tournament.live[match_id]):
        if name in tournament.withdrawn and not draft.match.over:
            draft.execute(commands.withdraw(seat))
    return draft


def _abort(draft: Draft) -> None:
    if not draft.match.over:
        draft.execute(commands.CANCEL)
