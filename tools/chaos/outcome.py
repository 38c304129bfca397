"""What the service holds when a run is over."""

from contextlib import closing, suppress
from dataclasses import dataclass, field

from prometheus_client.parser import text_string_to_metric_families

from doubloon.games import Json, current_games
from doubloon.matches.entries import Entry, decode
from doubloon.store import Store, connect, keys
from tools.chaos.caller import Caller, WrongAnswerError

SET_ASIDE = "doubloon_matches_set_aside"


@dataclass
class Outcome:
    logs: dict[str, list[Entry]] = field(default_factory=dict)
    listed: dict[str, str] = field(default_factory=dict)
    """The status of each match in the API's list."""
    ledgers: dict[str, list[str]] = field(default_factory=dict)
    """By game, the rated matches in the order in which they counted."""
    leaderboards: dict[str, list[Json]] = field(default_factory=dict)
    set_aside: float | None = None
    """None if /metrics does not say."""


async def collect(caller: Caller, store_url: str) -> Outcome:
    """The store is asked only for what the API does not tell: every id, and the ledgers."""
    outcome, redis = Outcome(), connect(store_url)
    with closing(Store(redis)) as store:
        stored = {it.decode().rpartition(":")[2] for it in redis.scan_iter(keys.ALL_LOGS, 1000)}
        outcome.ledgers = {game: list(store.ratings.results(game)) for game in current_games()}
    for match_id in sorted(stored):
        with suppress(WrongAnswerError):
            log = await caller.call(f"GET /v1/matches/{match_id}/log")
            outcome.logs[match_id] = list(map(decode, log.content.splitlines()))
    with suppress(WrongAnswerError):
        outcome.listed = {match["id"]: match["status"] for match in await listed(caller)}
        outcome.leaderboards = await leaderboards(caller)
        metrics = (await caller.call("GET /metrics")).content.decode()
        for family in text_string_to_metric_families(metrics):
            if family.name == SET_ASIDE:
                outcome.set_aside = sum(sample.value for sample in family.samples)
    return outcome


async def listed(caller: Caller, status: str = "") -> list[Json]:
    matches, cursor = [], ""
    while True:
        request = f"GET /v1/matches?limit=200&status={status}&cursor={cursor}"
        page = (await caller.call(request)).json
        matches += page["matches"]
        if not (cursor := page["next"]):
            return matches


async def leaderboards(caller: Caller) -> dict[str, list[Json]]:
    return {
        game: (await caller.call(f"GET /v1/games/{game}/leaderboard")).json["players"]
        for game in current_games()
    }
