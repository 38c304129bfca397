"""Follows a match's event stream to its end, as a browser would, on either instance."""

import time
from contextlib import closing, suppress

from tools.chaos.caller import PATIENT_SECONDS, Caller, Reply, WrongAnswerError
from tools.chaos.connection import NO_ANSWER, Connection
from tools.chaos.record import Reading, Span

# After an event, the chance that the reader hangs up by itself.
HANG_UP = 0.02


async def follow(caller: Caller, match_id: str) -> None:
    reading = Reading(match_id)
    caller.record.readings.append(reading)
    with suppress(WrongAnswerError):
        while True:
            connection = Connection(caller.rng.choice(caller.ports), PATIENT_SECONDS)
            with closing(connection), suppress(*NO_ANSWER):
                if await _listen(caller, connection, reading) == 204:
                    return
            await caller.back_off()


async def _listen(caller: Caller, connection: Connection, reading: Reading) -> int:
    request, headers = f"GET /v1/matches/{reading.match}/events", {"Accept": "text/event-stream"}
    if reading.events:
        headers["Last-Event-ID"] = str(reading.events[-1][0])
    began = time.monotonic()
    status = await connection.send(request, headers)
    if status != 200:
        span = Span(connection.port, began, time.monotonic())
        caller.is_final(request, Reply(status, await connection.read(), span), (204,))
        return status
    reading.connections += 1
    # An event counts at its blank line, so one that is cut off does not.
    unfinished = b""
    async for chunk in connection.chunks():
        *events, unfinished = (unfinished + chunk).split(b"\n\n")
        for event in events:
            fields = dict(line.partition(": ")[::2] for line in event.decode().split("\n"))
            if "data" in fields:
                reading.events.append((int(fields["id"]), fields["data"]))
                if caller.rng.random() < HANG_UP:
                    return status
    return status
