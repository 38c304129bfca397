"""Each verdict depends on every one of its figures."""

from collections import Counter

import pytest

from tools.benchmarks.speed import (
    answers,
    bots,
    growth,
    latency,
    memory,
    readers,
    rules,
    sockets,
    store,
    throughput,
)
from tools.benchmarks.speed.load import Window
from tools.benchmarks.speed.report import percentile, summary


def test_a_percentile_is_by_nearest_rank():
    values = range(200, 0, -1)
    assert [percentile(values, it) for it in (0, 50, 99, 99.9, 100)] == [1, 100, 198, 200, 200]


@pytest.mark.parametrize(
    ("turns", "verdict"),
    [
        ([120, 900, 1000], "| **Not met** |"),
        ([125, 250, 1000], "| Met, but not the aim |"),
        ([200, 400, 100], "| Met, and the aim |"),
    ],
)
def test_throughput_is_judged_by_the_median_of_ratios_within_rounds(turns, verdict):
    rates = {"peer": [100, 200, 4000], "turns": turns}
    rounds = {kind: [Window(0, rate, 0) for rate in found] for kind, found in rates.items()}
    assert summary(throughput.judge(rounds)).endswith(verdict)


def test_each_kind_is_judged_against_its_own_yardstick_or_not_at_all():
    rates = {"single": 40, "turns": 40, "empty": 100}
    [row] = throughput.judge({kind: [Window(0, rate, 0)] for kind, rate in rates.items()})
    assert (row.measure, row.verdict) == ("One REST move a request", "Met, but not the aim")


def test_latency():
    def met(ours, theirs):
        return latency.judge(latency.Sample(1, ours), latency.Sample(1, theirs)).met

    assert met([1] * 98 + [5, 9], [5])
    assert not met([1] * 98 + [6, 6], [9])
    assert not met([1] * 98 + [5, 5], [4])


def test_answers():
    soon, late = answers.Answers([1], [10]), answers.Answers([1], [11])
    assert answers.judge({"a": soon, "b": soon}).met
    assert not answers.judge({"a": soon, "b": late}).met


def test_bots():
    def runs(*rates):
        return [bots.Run(rate, 0, 0) for rate in rates]

    assert bots.judge(runs(20, 40, 1), runs(10, 20, 30)).met
    assert not bots.judge(runs(19, 40, 59), runs(10, 20, 30)).met


def test_idle_sockets():
    cost = sockets.Cost(100, 5 * 10**6, 2, 0)
    assert sockets.judge(cost).met
    assert not sockets.judge(cost._replace(resident_bytes=5 * 10**6 + 1)).met
    assert not sockets.judge(cost._replace(store_clients=100)).met


def test_growth():
    short = {"go": [1, 1, 1], "travel": [5]}
    assert growth.judge_logs(short, {"go": [1], "travel": [5, 5, 5]}, 2000).met
    assert not growth.judge_logs(short, {"go": [2, 2, 2], "travel": [5]}, 2000).met
    same, slower = ([1.0], [1.1]), ([1.0], [1.3])
    cases = [(same, same), (same, slower), (slower, same)]
    assert [growth.judge_stored(*it, 1, 2).met for it in cases] == [True, False, False]


def test_a_stored_match():
    assert memory.judge_match(10_000, [True]).met
    assert not memory.judge_match(10_001, [True]).met
    assert not memory.judge_match(1, [True, False]).met
    seen = memory.ObservedMatch("", [b'{"seq":0}'], [{"seq": 0}])
    assert seen.agrees_with(b'{"seq":0}\n')
    assert not seen.agrees_with(b'{"seq": 0}\n')
    assert not seen._replace(returned=[{"seq": 0, "at": 1}]).agrees_with(b'{"seq":0}\n')


def test_a_soak(redis):
    def met(web):
        others = dict.fromkeys(memory.WATCHED_ROLES, 100)
        points = [Counter(others | {"web": size}) for size in web]
        return memory.judge_soak(points, store.keys_of_jobs(redis), 1).met

    redis.mset({"rq:workers": 1, "rq:queue:doubloon-ai": 1})
    assert met([50, 100, 101, 101])
    assert not met([50, 100, 102, 104])
    redis.set("rq:results:1", 1)
    assert not met([100] * 4)


@pytest.mark.parametrize(
    "worse",
    [
        {"resident_bytes": (10**6, 7 * 10**6)},
        {"store_clients": (9, 109)},
        {"move_seconds": (1, 1.3)},
        {"move_cpu_seconds": (1, 1.3)},
    ],
)
def test_readers(worse):
    cost = readers.Cost(100, (10**6, 6 * 10**6), (9, 10), (1, 1.1), (1, 1.1))
    assert readers.judge(cost).met
    assert not readers.judge(cost._replace(**worse)).met


def test_the_rules_are_judged_by_the_slowest_game():
    theirs = {"x": 1, "y": 10, "z": 100}
    assert rules.judge(rules.Figures({"a": 30, "b": 90}, theirs, "")).met
    assert not rules.judge(rules.Figures({"a": 29, "b": 90}, theirs, "")).met
