"""Registered players, who get rated matches from the queue and play them in one loop."""

from contextlib import suppress

from doubloon.games import current_games
from tools.chaos.caller import Caller, WrongAnswerError
from tools.chaos.crowd import Crowd
from tools.chaos.mover import Mover, Turn
from tools.chaos.record import TicketReply

MATCHES_AT_ONCE = 8
# The last tickets would otherwise wait for ever.
FILL_SECONDS = 2


async def play_rated(name: str, crowd: Crowd, caller: Caller) -> None:
    with suppress(WrongAnswerError):
        key = crowd.keys[name] = caller.unique()
        await caller.call("POST /v1/players", {"name": name, "key": key}, expect=(201,))
        mover, seen, sent = Mover(caller), set[str](), 0
        while True:
            agenda = (await caller.call("GET /v1/me/turns?wait=1", None, key)).json
            for match_id in set(agenda["live"]) - seen:
                seen.add(match_id)
                crowd.maybe_follow(match_id, caller.rng)
            await mover.batch([Turn(match, key) for match in agenda["matches"]], crowd.is_tired_of)
            held = sent - len(seen) + len(agenda["live"])
            if crowd.leaving and not held:
                return
            if held < MATCHES_AT_ONCE and not crowd.leaving:
                await send_ticket(crowd, caller, name, _new_ticket(crowd, caller, name))
                sent += 1


async def send_ticket(crowd: Crowd, caller: Caller, player: str, ticket: str) -> None:
    body, key = crowd.tickets[player, ticket], crowd.keys[player]
    shown = (await caller.call("POST /v1/queue", body, key, expect=(202,))).json
    caller.record.tickets[player, ticket].append(TicketReply(shown["created_at"], shown["match"]))


def _new_ticket(crowd: Crowd, caller: Caller, player: str) -> str:
    # Tickets in a row ask for the same table, so that players meet.
    games, table = list(current_games()), len(crowd.tickets) // 3
    ticket = caller.unique()
    crowd.tickets[player, ticket] = {
        "ticket": ticket,
        "game": games[table % len(games)],
        "seats": 3 if table % 3 == 0 else 2,
        "fill_after": FILL_SECONDS,
        "fill_level": "random",
    }
    return ticket
