"""Setting matches up, and reading them."""

from collections.abc import Container
from contextlib import closing

from flask import Response

from doubloon.api import context
from doubloon.api.bodies import read_body
from doubloon.api.creating import create_once, require_room
from doubloon.api.long_logs import entries_until, read_for, replaying
from doubloon.api.long_poll import past, turn_of
from doubloon.api.operation import Operation, Routes
from doubloon.api.pacing import paced
from doubloon.api.replies import json_reply, page_of_matches, shown
from doubloon.api.schemas import queries, replies, requests
from doubloon.api.validation import invalid, read_query, validated
from doubloon.games import AnyGame, Json, current_games
from doubloon.matches import Match, Status, match_view, replay
from doubloon.matches.command_schemas import fork_errors, seat_count_error, seating_errors
from doubloon.matches.match import DEFAULT_AI_LEVEL
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services import play
from doubloon.services.caller import Caller
from doubloon.services.play import Created, Creation
from doubloon.store.indexes.active_matches import MAX_INVITATIONS, MAX_INVITATIONS_PER_ADDRESS
from doubloon.store.owners import Owner

# A player who keeps up with their invitations can be sent any number.
FREE_INVITATIONS = 200
# A fork counts as one more match for so many entries that it copies.
ENTRIES_PER_MATCH = 100
IDEMPOTENCY_HEADER = {
    "name": requests.IDEMPOTENCY_KEY,
    "description": "Random, and as secret as a token. For 24 hours, the same key and body give "
    "the same match with the same tokens.",
    "schema": {"type": "string", "pattern": "^[!-~]{{{},{}}}$".format(*requests.TOKEN_LENGTHS)},
}

routes = Routes("matches", "Set a match up, find it and read it. Its id is all that reading needs.")


@routes.serve(
    Operation(
        "POST",
        "/v1/matches",
        replies.CREATED_MATCH,
        status=201,
        query=queries.TEXT,
        body=requests.NEW_MATCH,
        headers=[IDEMPOTENCY_HEADER],
        credentials="optional",
    )
)
def create_match() -> Response:
    """Create a match

    It starts as soon as no seat is left to join. Keep `tokens`: only their hashes are stored.
    """
    body, caller = read_body(), context.caller()
    _check_key(caller, body)
    terms = validated(requests.NEW_MATCH, body)
    query = read_query(queries.TEXT)
    game = current_games()[terms["game"]]
    if why := seat_count_error(game, len(terms["seats"])):
        raise invalid({"seats": [why]})
    if faults := seating_errors(terms["seats"], seeded=terms.get("seed") is not None, forked=False):
        raise invalid(faults)
    options = _options(game, terms)

    def create(creation: Creation) -> Created | None:
        seats = _with_players(_seats(terms), caller.player, creation.owner)
        require_room(creation.owner)
        return play.create(
            context.current().store.events,
            creation,
            game,
            seats,
            options,
            seed=terms.get("seed"),
            listed=terms.get("listed") is not False,
            turn_seconds=terms.get("turn_seconds"),
        )

    return _created(create_once(terms, caller.player, create), query["text"])


@routes.serve(
    Operation(
        "POST",
        "/v1/matches/{id}/forks",
        replies.CREATED_MATCH,
        status=201,
        query=queries.TEXT,
        body=requests.NEW_FORK,
        headers=[IDEMPOTENCY_HEADER],
    )
)
def fork_match(id: str) -> Response:
    """Play on from any entry of a finished match

    The fork is a new match, with new seats, tokens and dice. Its log starts with its parent's
    entries up to `at`, and audits on its own.
    """
    shared = context.current()
    logs = shared.store.events
    parent = logs.load(id).match
    terms = validated(requests.NEW_FORK, read_body())
    query = read_query(queries.TEXT)
    if parent.status is not Status.FINISHED:
        # A fork shows its parent's secret.
        raise invalid({"id": [f"Only a finished match forks, and this one is {parent.status}."]})
    if terms["at"] >= parent.seq:
        raise invalid({"at": [f"Must be before the last entry, which is {parent.seq}."]})
    seats, clock, listed = _seats(terms), terms.get("turn_seconds"), _fork_listed(parent, terms)

    def create(creation: Creation) -> Created | None:
        require_room(creation.owner, terms["at"])
        shared.allowances.spend({"matches": 1 + terms["at"] // ENTRIES_PER_MATCH})
        with replaying(parent.seq + 1):
            log = list(entries_until(id, parent.seq))
            position = replay(paced(log[: terms["at"] + 1]))
            faults = seating_errors(terms["seats"], seeded=False, forked=True)
            if faults := fork_errors(position, len(seats)) or faults:
                raise invalid(faults)
            # Again, as other forks may have gone in while this one waited for its turn.
            require_room(creation.owner, terms["at"])
            return play.fork(logs, creation, log, position, seats, id, listed, clock)

    return _created(create_once(terms, context.caller().player, create), query["text"])


@routes.serve(Operation("GET", "/v1/matches", replies.MATCHES, query=queries.MATCHES))
def list_matches() -> Response:
    """List matches

    Newest first, and only those that are `listed`.
    """
    query = read_query(queries.MATCHES)
    return page_of_matches(query, query.get("player"))


@routes.serve(
    Operation("GET", "/v1/matches/{id}", replies.MATCH, query=queries.MATCH, credentials="optional")
)
def get_match(id: str) -> Response:
    """Get a match, now, earlier or once it has moved on

    A token or a key is needed only to wait for your own turn.
    """
    shared = context.current()
    record = shared.store.events.load(id)
    caller = context.caller()
    match, seat = record.match, caller.seat_or_spectator(record)
    query = read_query(queries.MATCH)
    done = past(query["after"]) if "after" in query else turn_of(seat)
    if "at" in query:
        return json_reply(match_view(_as_it_was(match, query), labels=query["text"]))
    if query["wait"] and not match.over and not done(match):
        with closing(shared.holds.take(id, player=caller.known_player)) as hold:
            match = hold.until(done, query["wait"])
    return json_reply(shown(match, query["text"]))


def _created(created: Created, text: bool) -> Response:
    match, tokens = created
    response = json_reply({**shown(match, text), "tokens": tokens}, 201)
    response.headers["Location"] = f"/v1/matches/{match.id}"
    return response


def _seats(terms: Json) -> list[Json]:
    seats = [_without_nulls(seat, seat) for seat in terms["seats"]]
    for seat in seats:
        if seat["kind"] == "ai":
            seat.setdefault("level", DEFAULT_AI_LEVEL)
    return seats


def _fork_listed(parent: Match, terms: Json) -> bool:
    """Anybody could take a listed fork's open seat, and its log shows its parent's id and names."""
    listed: bool | None = terms.get("listed")
    if listed and not parent.listed:
        raise invalid({"listed": ["Must not be true, as it would publish its unlisted parent."]})
    if listed is None:
        return parent.listed and all(seat["kind"] != "open" for seat in terms["seats"])
    return listed


def _check_key(caller: Caller, body: Json) -> None:
    """A wrong key matters only beside a player's seat. It then comes before any other fault."""
    seats = body.get("seats")
    if not caller.credential or not isinstance(seats, list):
        return
    if "player" in [seat.get("kind") for seat in seats if isinstance(seat, dict)]:
        caller.as_player()


def _with_players(seats: list[Json], creator: str | None, owner: Owner) -> list[Json]:
    """Names as they were registered. Every player but the creator has yet to join."""
    store = context.current().store
    for number, seat in enumerate(seats):
        if seat["kind"] == "player":
            account = store.players.find(seat["name"])
            if account is None:
                raise invalid({f"seats.{number}.name": ["There is no player of this name."]})
            seat["name"] = account.name
            if account.name != creator:
                _check_invitation(account.name, owner)
                seat["reserved"] = True
    return seats


def _check_invitation(player: str, owner: Owner) -> None:
    shared = context.current()
    unanswered = len(shared.store.active_matches(player).invitations)
    if unanswered >= MAX_INVITATIONS:
        raise _too_many(player, f"{MAX_INVITATIONS:,} invitations", "invitations_per_player")
    most = MAX_INVITATIONS_PER_ADDRESS
    limited = unanswered >= most and not shared.policy.no_rate_limit
    if limited and shared.store.invitations_from(owner, player) >= most:
        raise _too_many(player, f"{most} invitations from your address", "unanswered_per_address")
    if unanswered >= FREE_INVITATIONS:
        shared.allowances.spend({"invitations": 1}, toward=player)


def _too_many(player: str, invitations: str, limit: str) -> RefusedError:
    detail = f"{player} has {invitations} to answer, the limit {limit}."
    return RefusedError(Code.RATE_LIMITED, detail, limit=limit)


def _options(game: AnyGame, terms: Json) -> Json:
    given = {} if terms.get("options") is None else terms["options"]
    if isinstance(given, dict):
        given = _without_nulls(given, game.schemas.options.fields)
    return validated(game.schemas.options, given, under="options")


def _without_nulls(given: Json, known: Container[str]) -> Json:
    return {key: value for key, value in given.items() if value is not None or key not in known}


def _as_it_was(match: Match, query: Json) -> Match:
    if query["wait"] or "after" in query:
        raise invalid({"at": ["Must not come with `after` or `wait`."]})
    if query["at"] > match.seq:
        raise invalid({"at": [f"Must not be past the last entry, which is {match.seq}."]})
    with replaying(read_for(match, query["at"] + 1)):
        return replay(entries_until(match.id, query["at"]))
