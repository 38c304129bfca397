"""What lets one loop serve any number of matches."""

from contextlib import closing
from itertools import islice

from flask import Response

from doubloon.api import batches, context
from doubloon.api.bodies import read_body
from doubloon.api.operation import Operation, Routes
from doubloon.api.pacing import paced
from doubloon.api.replies import json_reply, page_of_matches, shown
from doubloon.api.schemas import queries, replies, requests
from doubloon.api.validation import read_query, validated
from doubloon.matches import Match, Status
from doubloon.matches.players import player_id
from doubloon.store.indexes.active_matches import ActiveMatches

MAX_BATCH_BYTES = 256 * 1024

routes = Routes("bots", "Play many matches with one key and one loop.")


@routes.serve(
    Operation("GET", "/v1/me/turns", replies.TURNS, query=queries.TURNS, credentials="key")
)
def get_turns() -> Response:
    """Get the matches in which it is your turn

    Your seat in each is its `turn`.
    """
    shared, caller = context.current(), context.caller()
    player = caller.as_player()
    query, own_id = read_query(queries.TURNS), player_id(player)

    def read() -> tuple[ActiveMatches, list[Match]]:
        agenda = shared.store.active_matches(player)
        # A match may have moved on since the agenda was read.
        due = (it for it in shared.store.readable(agenda.turns) if it.awaits(it.players[own_id]))
        return agenda, list(islice(due, query["limit"] + 1))

    def done(news: tuple[ActiveMatches, list[Match]]) -> bool:
        return bool(news[1]) or query.get("tag") not in (None, news[0].tag)

    news = read()
    if query["wait"] and not done(news):
        with closing(shared.holds.take(own_id, player=player)) as hold:
            news = hold.poll(read, done, query["wait"])
        # The key may have been replaced meanwhile.
        caller.check_again()
    (agenda, matches), outages = news, shared.store.uptime.outages
    # The agenda's order knows nothing of outages.
    matches.sort(key=lambda it: it.time_limit.deadline(outages) if it.time_limit else 0)
    return json_reply(
        {
            "matches": [shown(match, query["text"]) for match in paced(matches[: query["limit"]])],
            "more": len(matches) > query["limit"],
            "live": agenda.live,
            "invitations": agenda.invitations,
            "tag": agenda.tag,
        }
    )


@routes.serve(
    Operation(
        "POST",
        "/v1/moves",
        replies.RESULTS,
        query=queries.TEXT,
        body=requests.BATCH,
        credentials="optional",
    )
)
def make_moves() -> Response:
    """Make many moves

    Each succeeds or fails on its own, in order, exactly as it would on its match's route. One
    without a `token` uses the request's credentials. A body that is not JSON fails whole.
    """
    items = validated(requests.BATCH, read_body(MAX_BATCH_BYTES, checked=False))["moves"]
    text, caller = read_query(queries.TEXT)["text"], context.caller()
    context.current().allowances.spend({"moves": len(items)})
    return json_reply({"results": batches.results(items, caller, text)})


@routes.serve(
    Operation(
        "GET", "/v1/me/invitations", replies.INVITATIONS, query=queries.TEXT, credentials="key"
    )
)
def list_invitations() -> Response:
    """List the matches that keep a seat for you

    Join each with your key, or decline it.
    """
    store, player = context.current().store, context.caller().as_player()
    text = read_query(queries.TEXT)["text"]
    matches = store.readable(store.active_matches(player).invitations)
    return json_reply(
        {"matches": [shown(it, text) for it in paced(matches) if it.status is Status.WAITING]}
    )


@routes.serve(
    Operation(
        "GET", "/v1/me/matches", replies.MATCHES, query=queries.OWN_MATCHES, credentials="key"
    )
)
def list_own_matches() -> Response:
    """List your matches

    Newest first, unlisted ones included.
    """
    player = context.caller().as_player()
    return page_of_matches(read_query(queries.OWN_MATCHES), player, unlisted_too=True)
