"""One run: start, play under faults, let everything finish, and collect what is left."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from doubloon.games import Json
from tools.chaos import faults, guests, report
from tools.chaos.background import background
from tools.chaos.caller import HASTY_SECONDS, PATIENT_SECONDS, Caller, WrongAnswerError
from tools.chaos.crowd import Client, Crowd
from tools.chaos.deployment import START_SECONDS, Deployment, deployed
from tools.chaos.outcome import Outcome, collect, leaderboards, listed
from tools.chaos.players import play_rated, send_ticket
from tools.chaos.record import Record
from tools.chaos.sabotage import SABOTAGES, broken_copy
from tools.chaos.schedule import Goal, inflict
from tools.chaos.waiting import HarnessError

CLIENTS: list[Client] = [
    *[guests.play_singly] * 4,
    *[guests.play_in_batches] * 4,
    *(partial(play_rated, name) for name in ("Ada", "Bo", "Cy", "Di")),
    guests.play_experts,
    guests.desert,
]
PROGRESS_SECONDS = 10
# What has stood still for so long is stuck. A run that is meant to fail waits less.
STILL_SECONDS, STILL_SECONDS_IF_BROKEN = 60, 8
ENDING_MINUTES = 10


@dataclass(frozen=True)
class Plan:
    seed: int
    goal: Goal
    minutes: int
    sabotage: str | None


async def run(plan: Plan, directory: Path, record: Record) -> Outcome:
    code = broken_copy(SABOTAGES[plan.sabotage], directory) if plan.sabotage else None
    async with deployed(directory, code, Random(plan.seed)) as deployment, background() as start:
        start(_show_progress(record))
        for stage in (deployment.commands[:2], deployment.commands[2:]):
            for command in stage:
                start(command.keep_running(record.mishaps))
            await deployment.until_up(*stage)
        crowd = Crowd(deployment.ports, record, plan.seed, start)
        with crowd.caller() as caller:
            await _until_ready(caller)
            for number, client in enumerate(CLIENTS):
                crowd.add(client, HASTY_SECONDS if number % 2 else PATIENT_SECONDS)
            await inflict(deployment, record, plan.goal, plan.seed, 60 * plan.minutes)
            record.moves_under_faults = record.moves
            print("The faults are over, and the matches are played out.", flush=True)
            try:
                async with asyncio.timeout(60 * ENDING_MINUTES):
                    return await _end(plan, deployment, crowd, caller)
            except TimeoutError:
                raise HarnessError(f"the ending took over {ENDING_MINUTES} minutes") from None


async def _end(plan: Plan, deployment: Deployment, crowd: Crowd, caller: Caller) -> Outcome:
    patience = STILL_SECONDS_IF_BROKEN if plan.sabotage else STILL_SECONDS
    crowd.leaving = True
    for proxy in deployment.proxies:
        proxy.doomed.clear()
    await _until_ready(caller)
    with suppress(WrongAnswerError):
        await _settle(crowd, caller, patience)
        await _strand_matches(deployment, caller)
        await _settle(crowd, caller, patience)
    for task in crowd.present:
        task.cancel()
    for player, ticket in crowd.tickets:
        with suppress(WrongAnswerError):
            await send_ticket(crowd, caller, player, ticket)
    return await collect(caller, deployment.direct_url("store"))


async def _until_ready(caller: Caller) -> None:
    try:
        async with asyncio.timeout(START_SECONDS):
            for port in caller.ports:
                while not await caller.once("GET /readyz", at=port):
                    await caller.back_off()
    except (TimeoutError, WrongAnswerError):
        raise HarnessError(f"/readyz did not answer 200 within {START_SECONDS} s") from None


async def _strand_matches(deployment: Deployment, caller: Caller) -> None:
    """Loses the only jobs of three matches. Amid play, any other job would do their work."""
    scene = faults.Scene(deployment, caller.record, caller.rng)
    async with deployment.workers.held_down():
        for level in (guests.RANDOM, guests.EXPERT):
            await guests.create(caller, "deep-sea", [level, guests.GUEST], turn_seconds=1)
        await guests.create(caller, "deep-sea", [guests.RANDOM] * 2)
        if not await faults.wipe_queue(scene):
            raise HarnessError("the queue's Redis held no job to lose")
    await deployment.until_up(deployment.workers)
    await _until_ready(caller)


async def _settle(crowd: Crowd, caller: Caller, patience: float) -> None:
    """Until no client, match or rating has anything left to do, or all stands still."""
    before, changed = None, time.monotonic()
    while time.monotonic() - changed < patience:
        present = len(crowd.present)
        live = [it for status in ("playing", "scoring") for it in await listed(caller, status)]
        due = [(it["id"], it["seq"]) for it in live if _goes_on_by_itself(it)]
        boards = (await leaderboards(caller)).values()
        rated = sum(it["matches"] for board in boards for it in board if it["kind"] == "player")
        state = (present, due, len(crowd.tickets) - rated, caller.record.moves)
        if not any(state[:3]) and state == before:
            return
        if state != before:
            before, changed = state, time.monotonic()
        await asyncio.sleep(0.5)


def _goes_on_by_itself(match: Json) -> bool:
    turn = match["turn"]
    if turn is None or match["deadline"]:
        return True
    return bool(match["seats"][turn]["kind"] == "ai" or match["seats"][turn].get("resigned"))


async def _show_progress(record: Record) -> None:
    began = time.monotonic()
    while True:
        await asyncio.sleep(PROGRESS_SECONDS)
        print(report.progress(record, time.monotonic() - began), flush=True)
