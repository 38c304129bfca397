"""Follows a match's event stream to its end, as a browser would, on either instance."""

import time
from contextlib import closing, suppress

from tools.chaos.client import LONG_TIMEOUT, Client, Reply, WrongAnswerError
from tools.chaos.connection import NO_ANSWER, Connection
from tools.chaos.record import Reading, Span

# The chance that the reader disconnects on purpose after each event.
DISCONNECT_CHANCE = 0.02


async def follow(client: Client, match_id: str) -> None:
    reading = Reading(match_id)
    client.record.readings.append(reading)
    with suppress(WrongAnswerError):
        while True:
            connection = Connection(client.rng.choice(client.ports), LONG_TIMEOUT)
            with closing(connection), suppress(*NO_ANSWER):
                if await _listen(client, connection, reading) == 204:
                    return
            await client.back_off()


async def _listen(client: Client, connection: Connection, reading: Reading) -> int:
    request, headers = f"GET /v1/matches/{reading.match}/events", {"Accept": "text/event-stream"}
    if reading.events:
        headers["Last-Event-ID"] = str(reading.events[-1][0])
    began = time.monotonic()
    status = await connection.send(request, headers)
    if status != 200:
        span = Span(connection.port, began, time.monotonic())
        client.is_final(request, Reply(status, await connection.read(), span), (204,))
        return status
    reading.connections += 1
    # An event is complete at its blank line, so one that is cut off is ignored.
    unfinished = b""
    async for chunk in connection.chunks():
        *events, unfinished = (unfinished + chunk).split(b"\n\n")
        for event in events:
            fields = dict(line.partition(": ")[::2] for line in event.decode().split("\n"))
            if "data" in fields:
                reading.events.append((int(fields["id"]), fields["data"]))
                if client.rng.random() < DISCONNECT_CHANCE:
                    return status
    return status
