"""Metrics in Prometheus's format. They are read from Redis, so every web process gives the same."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from prometheus_client import generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from doubloon.games import current_games
from doubloon.store import Store, StoreError
from doubloon.store.operations.health import ROLES
from doubloon.store.operations.metrics import Metrics, Series
from doubloon.store.work.outbox import Work

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
LATENCY_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
_BOUNDS = (*map(str, map(float, LATENCY_SECONDS)), "+Inf")


class _Counter(NamedTuple):
    about: str
    labels: tuple[str, ...] = ()


COUNTERS = {
    "moves": _Counter("Moves appended to logs.", ("game", "by")),
    "matches_created": _Counter("Matches made, forks included.", ("game",)),
    "matches_ended": _Counter("Matches finished or aborted.", ("game",)),
    "requests": _Counter("Requests answered.", ("route", "method", "status")),
    "socket_requests": _Counter("Requests answered on sockets.", ("op", "status")),
    "conflicts": _Counter("Appends that found the log moved on, and were decided again."),
    "job_failures": _Counter("Attempts at a worker's job that failed.", ("work",)),
    "ai_faults": _Counter(
        "Decisions in which an AI failed, so that a lower level moved.", ("game", "level", "cause")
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
    about = "How long the oldest work that is due has waited for a worker."
    yield _gauge("outbox_age_seconds", about, "work", waits)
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
    gauges, counters = store.metrics.gauges(), store.metrics.counters()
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


def _counters(counters: Mapping[Series, int]) -> Iterator[Metric]:
    for name, (about, labels) in COUNTERS.items():
        family = CounterMetricFamily(f"doubloon_{name}", about, labels=labels)
        counts = {series[1:]: total for series, total in counters.items() if series[0] == name}
        for values, total in sorted(counts.items()) or ([] if labels else [((), 0)]):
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
