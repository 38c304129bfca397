"""Metrics in Prometheus's format. They are read from Redis, so every web process gives the same."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import accumulate, product
from typing import NamedTuple

from flask import current_app
from prometheus_client import generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from doubloon.api.operation import Routes
from doubloon.api.schemas.socket import REQUEST
from doubloon.games import current_games
from doubloon.matches.match import AI_LEVELS
from doubloon.store import Store, StoreError
from doubloon.store.operations.health import ROLES
from doubloon.store.operations.metrics import Metrics, Series
from doubloon.store.work.outbox import Work

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
LATENCY_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
_BOUNDS = (*map(str, map(float, LATENCY_SECONDS)), "+Inf")
# A rare failure must show as a rise from 0. Other refusals would be hundreds of idle series.
FAILURES = ("429", "500", "503")


class _Counter(NamedTuple):
    about: str
    labels: Mapping[str, Iterable[str]]
    """Each label's known values. Every combination of them is shown from the start."""


def _definitions() -> dict[str, _Counter]:
    games = {"game": current_games()}
    # The lowest level has none to fall back on.
    faults = {"level": AI_LEVELS[1:], "cause": ("error", "illegal_move", "overrun")}
    return {
        "moves": _Counter("Moves appended to logs.", games | {"by": ("player", "ai", "clock")}),
        "matches_created": _Counter("Matches made, forks included.", games),
        "matches_ended": _Counter("Matches finished or aborted.", games),
        "requests": _Counter("Requests answered.", {"route": (), "method": (), "status": ()}),
        "socket_requests": _Counter(
            "Requests answered on sockets.", {"op": REQUEST.variants, "status": ("200", *FAILURES)}
        ),
        "conflicts": _Counter("Appends that found the log moved on, and were decided again.", {}),
        "job_failures": _Counter(
            "Attempts at a worker's job that failed.", {"work": (*Work, "archive")}
        ),
        "ai_faults": _Counter(
            "Decisions in which an AI failed, so that a lower level moved.", games | faults
        ),
        "webhook_attempts": _Counter(
            "Attempts at delivering a webhook.", {"outcome": ("delivered", "failed", "given_up")}
        ),
    }


def count_latency(metrics: Metrics, route: str, method: str, seconds: float) -> None:
    metrics.count("latency", route, method, _BOUNDS[bisect_left(LATENCY_SECONDS, seconds)])
    metrics.count("microseconds", route, method, by=round(1e6 * seconds))


def exposition(store: Store) -> bytes:
    """Leaves out the metrics of a Redis that is down, as the others matter most in an outage."""
    families: list[Metric] = []
    up = GaugeMetricFamily("doubloon_up", "Whether that Redis answers.", labels=["redis"])
    for redis, read in (("store", _store_metrics), ("queue", _queue_metrics)):
        answered = False
        with suppress(StoreError):
            families += list(read(store))
            answered = True
        up.add_metric([redis], answered)
    return generate_latest(_FixedCollector([up, *families]))


def example() -> str:
    moves = next(_counters({("moves", next(iter(current_games())), "player"): 12}))
    return generate_latest(_FixedCollector([moves])).decode()


class _FixedCollector(Collector):
    def __init__(self, families: list[Metric]) -> None:
        self._families = families

    def collect(self) -> Iterable[Metric]:
        return self._families


def _store_metrics(store: Store) -> Iterator[Metric]:
    kinds = [work for work in Work if work is not Work.PAIR]
    waits = {str(work): store.outbox.longest_wait(work) / 1000 for work in kinds}
    waits[Work.TOURNAMENT] = store.tournament_work.longest_wait() / 1000
    about = "How long the oldest work that is due has waited for a worker."
    yield _gauge("outbox_age_seconds", about, "work", waits)
    about = "How long the oldest webhook that is due has waited for an attempt."
    waited = store.deliveries.longest_wait() / 1000
    yield GaugeMetricFamily("doubloon_webhook_age_seconds", about, waited)
    about = "Matches whose log is damaged or whose work keeps failing."
    yield GaugeMetricFamily("doubloon_matches_set_aside", about, store.set_aside.count())
    about = "Matches moved to the archive."
    yield CounterMetricFamily("doubloon_matches_archived", about, store.removal.count_archived())
    about = "Whether matches have gone to an archive that this instance does not have."
    yield GaugeMetricFamily("doubloon_archive_missing", about, bool(store.removal.why_no_archive()))


def _queue_metrics(store: Store) -> Iterator[Metric]:
    absent = store.health.missing_roles()
    alive = {role: role not in absent for role in ROLES}
    yield _gauge("role_up", "Whether any worker of that kind, or sweeper, is alive.", "role", alive)
    store.metrics.flush()
    gauges, counters = store.metrics.gauges(), _zeros() | store.metrics.counters()
    yield GaugeMetricFamily("doubloon_open_streams", "Event streams.", gauges["stream"])
    yield GaugeMetricFamily("doubloon_open_waits", "Requests held by `wait`.", gauges["wait"])
    yield GaugeMetricFamily("doubloon_open_sockets", "WebSockets.", gauges["socket"])
    yield from _counters(counters)
    yield _latencies(counters)


def _gauge(name: str, about: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(f"doubloon_{name}", about, labels=[label])
    for labelled, value in values.items():
        family.add_metric([labelled], value)
    return family


def _zeros() -> dict[Series, int]:
    """The series that exist from the start, as Prometheus misses the first count of a new one."""
    known: list[Series] = [
        (name, *values)
        for name, counter in _definitions().items()
        for values in product(*counter.labels.values())
    ]
    for routes in current_app.blueprints.values():
        for operation, _ in routes.operations if isinstance(routes, Routes) else ():
            where = operation.path, operation.method
            known += [("requests", *where, it) for it in (str(operation.status), *FAILURES)]
            known.append(("microseconds", *where))
    return dict.fromkeys(known, 0)


def _counters(counters: Mapping[Series, int]) -> Iterator[Metric]:
    for name, (about, labels) in _definitions().items():
        family = CounterMetricFamily(f"doubloon_{name}", about, labels=list(labels))
        counts = {series[1:]: total for series, total in counters.items() if series[0] == name}
        for values, total in sorted(counts.items()):
            family.add_metric(values, total)
        yield family


def _latencies(counters: Mapping[Series, int]) -> Metric:
    about = "The time to answer a request, of those without `wait`."
    family = HistogramMetricFamily("doubloon_request_seconds", about, labels=["route", "method"])
    for (name, *where), microseconds in sorted(counters.items()):
        if name == "microseconds":
            counts = accumulate(counters.get(("latency", *where, bound), 0) for bound in _BOUNDS)
            family.add_metric(where, list(zip(_BOUNDS, counts, strict=True)), microseconds / 1e6)
    return family
