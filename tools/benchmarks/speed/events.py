"""Times the feed, receipts, rematches and webhooks, in a small store and in a large one."""

import asyncio
import random
import time
from collections.abc import Callable
from statistics import median
from typing import Any

from doubloon.games import Json
from doubloon_client import Client
from tests.support.client import DOWN, GUEST
from tests.support.processes import Server
from tests.support.receivers import Receiver
from tools.benchmarks.probe.sample import expect
from tools.benchmarks.speed.connection import Connection, connected
from tools.benchmarks.speed.paired_timing import timed
from tools.benchmarks.speed.plan import Plan
from tools.benchmarks.speed.report import Findings, Row, markdown, ms
from tools.benchmarks.speed.server import serving
from tools.benchmarks.speed.table import DEEP_SEA

TERMS = DEEP_SEA | {"seats": [GUEST, GUEST]}
PAGE = 1000
ITEMS_PER_MATCH = 3
FEW_MATCHES = 400
CREATING_AT_ONCE = 32
MAX_IDLE_RATIO = 1.2

IDLE_POLL, BASELINE = "An idle poll of the feed", "Reading a match, for comparison"

Laps = dict[str, list[float]]


def run(plan: Plan) -> Findings:
    sizes = FEW_MATCHES, FEW_MATCHES + plan.many_stored // 5
    found = []
    with serving(options=["--webhook-networks", "127.0.0.1"]) as server, Receiver() as receiver:
        for stored, size in zip((0, *sizes), sizes, strict=False):
            asyncio.run(_fill(server, size - stored))
            laps = asyncio.run(_over_rest(server, plan.samples // 4))
            laps |= _with_the_client(server, receiver, plan.samples // 4, size)
            found.append({name: median(it) for name, it in laps.items()})
    small, large = found
    growth = (large[IDLE_POLL] / large[BASELINE]) / (small[IDLE_POLL] / small[BASELINE])
    row = Row(
        f"An idle poll of the feed, with {sizes[1]:,} stored matches against {sizes[0]:,}",
        f"One request, and at most {MAX_IDLE_RATIO}x",
        f"{growth:.2f}x: {ms(large[IDLE_POLL])}, against {ms(large[BASELINE])} to read a match",
        met=growth <= MAX_IDLE_RATIO,
    )
    header = ["Median time", *(f"{size:,} stored matches" for size in sizes)]
    return Findings([row], [markdown(header, ((it, ms(small[it]), ms(large[it])) for it in small))])


async def _fill(server: Server, count: int) -> None:
    async def fill(share: int) -> None:
        async with connected(server.port) as connection:
            for _ in range(share):
                await _ended(connection, TERMS)

    shares = (len(range(it, count, CREATING_AT_ONCE)) for it in range(CREATING_AT_ONCE))
    await asyncio.gather(*map(fill, shares))


async def _ended(connection: Connection, terms: Json) -> Any:
    match = await connection.post("/v1/matches", terms, expect=201)
    await connection.post(f"/v1/matches/{match['id']}/resign", {}, match["tokens"][0])
    return match


async def _over_rest(server: Server, samples: int) -> Laps:
    """The rows take turns in a random order, so that drift and position affect all alike."""
    laps: Laps = {}
    unlisted = TERMS | {"listed": False}
    async with connected(server.port) as http:
        cursor = (await http.get("/v1/feed?after=latest"))["next"]
        for _ in range(samples):
            ended = await _ended(http, unlisted)
            live = [await http.post("/v1/matches", unlisted, expect=201) for _ in range(2)]
            path, (first, second) = f"/v1/matches/{ended['id']}", ended["tokens"]
            moves = [(f"/v1/matches/{it['id']}/moves", it["tokens"][0]) for it in live]
            requests = {
                BASELINE: http.send("GET", path),
                IDLE_POLL: http.send("GET", f"/v1/feed?after={cursor}"),
                "A page of 100 items": http.send("GET", "/v1/feed"),
                f"A page of {PAGE:,} items": http.send("GET", f"/v1/feed?limit={PAGE}"),
                "A page for a game that has no items": http.send("GET", "/v1/feed?game=vigo"),
                "A move": http.post(moves[0][0], {"move": DOWN}, moves[0][1]),
                "A move with its receipt": http.post(
                    f"{moves[1][0]}?receipt=1", {"move": DOWN}, moves[1][1]
                ),
                "An earlier entry's receipt": http.send("GET", f"{path}/receipt?at=0"),
                "A rematch, asked for first": http.post(f"{path}/rematch", {}, first),
                "A rematch, asked for second": http.post(f"{path}/rematch", {}, second),
            }
            laps = laps or {name: [] for name in requests}
            *others, asked_first, asked_second = requests
            for name in (*random.sample(others, len(others)), asked_first, asked_second):
                laps[name].append(await timed(requests[name]))
    return laps


def _with_the_client(server: Server, receiver: Receiver, samples: int, stored: int) -> Laps:
    def sweep() -> None:
        page = client.feed(limit=PAGE)
        items = len(page["items"])
        while page["more"]:
            page = client.feed(after=page["next"], limit=PAGE)
            items += len(page["items"])
        expect(items, ITEMS_PER_MATCH * stored)

    def until_delivered() -> None:
        calls = len(receiver.calls)
        client.create_match(
            str(TERMS["game"]), [{"kind": "player", "name": name}, GUEST], listed=False
        )
        while len(receiver.calls) == calls:
            time.sleep(0.0002)

    name = f"Receiver {stored}"
    with Client(server.url) as anybody:
        key = anybody.register(name)["key"]
    with Client(server.url, key) as client:
        cursor = client.feed(after="latest")["next"]
        return {
            "Client: an idle poll": _laps(lambda: client.feed(after=cursor), samples),
            "Client: the whole feed": _laps(sweep, 3),
            "Client: setting a webhook": _laps(lambda: client.set_webhook(receiver.url), samples),
            "Client: a new match, until its webhook arrives": _laps(until_delivered, samples),
        }


def _laps(call: Callable[[], object], count: int) -> list[float]:
    laps = []
    for _ in range(count):
        began = time.perf_counter()
        call()
        laps.append(time.perf_counter() - began)
    return laps
