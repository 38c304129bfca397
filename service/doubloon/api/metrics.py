"""The figures for Prometheus. They come from the store, so any web process gives the same."""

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


class _Counted(NamedTuple):
    about: str
    labels: tuple[str, ...] = ()


COUNTERS = {
    "moves": _Counted("Moves appended to logs.", ("game", "by")),
    "matches_created": _Counted("Matches made, forks included.", ("game",)),
    "matches_ended": _Counted("Matches finished or aborted.", ("game",)),
    "requests": _Counted("Requests answered.", ("route", "method", "status")),
    "conflicts": _Counted("Appends that found the log moved on, and were decided again."),
    "job_failures": _Counted("Attempts at a worker's job that failed.", ("work",)),
    "ai_faults": _Counted(
        "Decisions in which an AI failed, so that a lower level moved.", ("game", "level", "cause")
    ),
}


def count_latency(meter: Metrics, route: str, method: str, seconds: float) -> None:
    meter.count("latency", route, method, _BOUNDS[bisect_left(LATENCY_SECONDS, seconds)])
    meter.count("microseconds", route, method, by=round(1e6 * seconds))


def exposition(store: Store) -> bytes:
    """What cannot be read is left out, as the rest matters most then."""
    families: list[Metric] = []
    up = GaugeMetricFamily("doubloon_up", "Whether that Redis answers.", labels=["redis"])
    for redis, read in (("store", _of_the_store), ("queue", _of_the_queue)):
        answered = False
        with suppress(StoreError):
            families += list(read(store))
            answered = True
        up.add_metric([redis], answered)
    return generate_latest(_Figures([up, *families]))


def example() -> str:
    moves = next(_counters({("moves", next(iter(current_games())), "player"): 12}))
    return generate_latest(_Figures([moves])).decode()


class _Figures(Collector):
    def __init__(self, families: list[Metric]) -> None:
        self._families = families

    def collect(self) -> Iterable[Metric]:
        return self._families


def _of_the_store(store: Store) -> Iterator[Metric]:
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


def _of_the_queue(store: Store) -> Iterator[Metric]:
    absent = store.health.missing_roles()
    alive = {role: role not in absent for role in ROLES}
    yield _gauge("role_up", "Whether any worker of that kind, or sweeper, is alive.", "role", alive)
    store.metrics.flush()
    levels, totals = store.metrics.gauges(), store.metrics.counters()
    yield GaugeMetricFamily("doubloon_open_streams", "Event streams.", levels["stream"])
    yield GaugeMetricFamily("doubloon_open_waits", "Requests held by `wait`.", levels["wait"])
    yield from _counters(totals)
    yield _latencies(totals)


def _gauge(name: str, about: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(f"doubloon_{name}", about, labels=[label])
    for labelled, value in values.items():
        family.add_metric([labelled], value)
    return family


def _counters(totals: Mapping[Series, int]) -> Iterator[Metric]:
    for name, (about, labels) in COUNTERS.items():
        family = CounterMetricFamily(f"doubloon_{name}", about, labels=labels)
        counts = {series[1:]: total for series, total in totals.items() if series[0] == name}
        for values, total in sorted(counts.items()) or ([] if labels else [((), 0)]):
            family.add_metric(values, total)
        yield family


def _latencies(totals: Mapping[Series, int]) -> Metric:
    about = "The time to answer a request, of those without `wait`."
    family = HistogramMetricFamily("doubloon_request_seconds", about, labels=["route", "method"])
    for (name, *where), microseconds in sorted(totals.items()):
        if name == "microseconds":
            counts = accumulate(totals.get(("latency", *where, bound), 0) for bound in _BOUNDS)
            family.add_metric(where, list(zip(_BOUNDS, counts, strict=True)), microseconds / 1e6)
    return family
