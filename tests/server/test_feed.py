"""The feed on a real server with two web workers."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import ok
from tests.support.feed import Follower, opened
from tests.support.manual import code_blocks, run_manual_script
from tests.support.metrics import metric_value
from tests.support.processes import Server
from tests.support.waiting import TIMEOUT_SECONDS, concurrently, eventually


@pytest.fixture
def follower(server):
    follower = Follower(server.api, "latest")
    follower.page()
    return follower


def test_the_manuals_lines_wait_for_a_result(tmp_path):
    with Server(tmp_path) as server:
        [line] = run_manual_script(code_blocks("docs/feed.md", "sh"), server, tmp_path)
        item = json.loads(line)
        assert item["result"] == ok(server.api.get(f"/v1/matches/{item['match']}"))["result"]
    assert list(item) == list(json.loads(*code_blocks("docs/feed.md", "json")))


def test_a_wait_ends_with_the_first_item_of_its_game(server, follower):
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(follower.page, game="vigo", wait=TIMEOUT_SECONDS)
        eventually(lambda: metric_value(server.api, "open_waits"), "the wait")
        server.api.create()
        wanted = server.api.create(game="vigo")
        assert [(it["type"], it["match"]) for it in waiting.result()["items"]] == opened(wanted)
    assert follower.news() == []


def test_a_reader_misses_nothing_while_many_clients_write(server, follower):
    def write():
        return [server.api.short_match().id for _ in range(8)]

    told = []
    with ThreadPoolExecutor() as threads:
        writing = threads.submit(concurrently, [write] * 8)
        while not writing.done():
            told += follower.page(limit=5, wait=0.1)["items"]
    told += follower.catch_up()
    by_match = {match_id: [] for ids in writing.result() for match_id in ids}
    for item in told:
        by_match[item["match"]].append(item["type"])
    assert list(by_match.values()) == [["created", "started", "finished"]] * 64
