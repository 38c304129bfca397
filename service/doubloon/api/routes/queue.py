"""The queue for rated matches."""

from flask import Response, request

from doubloon.api import context
from doubloon.api.bodies import read_body
from doubloon.api.creating import owner_of, require_room
from doubloon.api.operation import Operation, Routes
from doubloon.api.replies import json_reply
from doubloon.api.schemas import queue
from doubloon.api.validation import invalid, read_query, validated
from doubloon.games import Json, current_games
from doubloon.matches.command_schemas import seat_count_error
from doubloon.matches.match import DEFAULT_AI_LEVEL
from doubloon.services import play
from doubloon.store.log.records import now
from doubloon.store.players.matchmaking import Ticket

routes = Routes("queue", "Wait for opponents. Only these matches are rated.")


@routes.serve(
    Operation(
        "POST",
        "/v1/queue",
        queue.TICKET,
        status=202,
        body=queue.NEW_TICKET,
        credentials="key",
    )
)
def enter_queue() -> Response:
    """Ask for a rated match

    Each ticket gives one match, with a clock, which shows up in your turns. You may hold many.
    They are seated only while you wait for your turns, or for 30 seconds after you use your key.
    """
    shared, player = context.current(), context.caller().as_player()
    body = validated(queue.NEW_TICKET, read_body())
    if why := seat_count_error(current_games()[body["game"]], body["seats"]):
        raise invalid({"seats": [why]})
    fill_after, level = body.get("fill_after"), body.get("fill_level")
    if fill_after is None and level:
        raise invalid({"fill_level": ["Needs `fill_after`, the seconds to wait for players."]})
    matchmaker, owner = shared.store.matchmaker, owner_of(player)
    sent = Ticket(
        name=body.get("ticket") or play.new_token(),
        player=player,
        game=body["game"],
        seats=body["seats"],
        turn_seconds=shared.queue_turn_seconds,
        fill_after=fill_after,
        fill_level=None if fill_after is None else level or DEFAULT_AI_LEVEL,
        created_at=now(),
        address=owner.address,
    )
    if body.get("ticket") and matchmaker.has_ticket(sent):
        shared.allowances.refund_products()
    else:
        require_room(owner)
    ticket = matchmaker.add_ticket(sent)
    other_table = (ticket.game, ticket.seats) != (sent.game, sent.seats)
    other_ais = (ticket.fill_after, ticket.fill_level) != (sent.fill_after, sent.fill_level)
    if other_table or (other_ais and sent.fill_level):
        fill = f"{ticket.fill_level} AIs after {ticket.fill_after} s" if ticket.fill_level else ""
        used = f"{ticket.game} with {ticket.seats} seats and {fill or 'no AIs'}"
        raise invalid({"ticket": [f"You have used it for {used}."]})
    return json_reply(ticket_view(ticket), 202)


@routes.serve(Operation("GET", "/v1/queue", queue.TICKETS, credentials="key"))
def list_tickets() -> Response:
    """List your waiting tickets

    A ticket leaves this list only after its match is among your `live` ones.
    """
    tickets = context.current().store.matchmaker.waiting_tickets(context.caller().as_player())
    return json_reply({"tickets": list(map(ticket_view, tickets))})


@routes.serve(
    Operation(
        "DELETE",
        "/v1/queue",
        queue.WITHDRAWN,
        status=202,
        query=queue.WITHDRAWAL_QUERY,
        empty_parameters=False,
        body=queue.WITHDRAWAL,
        credentials="key",
    )
)
def withdraw_tickets() -> Response:
    """Withdraw your tickets

    All of them, or those that fit the body and the query.
    """
    matchmaker, player = context.current().store.matchmaker, context.caller().as_player()
    # As from an unset shell variable. Left out, it would withdraw every ticket.
    if empty := [name for name, value in request.args.items() if not value]:
        raise invalid({name: ["Must have a value, or be left out."] for name in empty})
    asked = [
        *validated(queue.WITHDRAWAL, read_body()).items(),
        *read_query(queue.WITHDRAWAL_QUERY).items(),
    ]
    chosen = [
        ticket
        for ticket in matchmaker.waiting_tickets(player)
        if all(value in (None, ticket_view(ticket)[field]) for field, value in asked)
    ]
    return json_reply({"withdrawn": matchmaker.withdraw(chosen)}, 202)


def ticket_view(ticket: Ticket) -> Json:
    shown = ("game", "seats", "fill_after", "fill_level", "created_at", "match")
    return {"ticket": ticket.name, **{field: getattr(ticket, field) for field in shown}}
