"""JavaScript's readers of server-sent events, through Express and its compression middleware."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path
from threading import Timer

import httpx
import pytest

from tests.support import ROOT
from tests.support.client import DOWN, ok
from tests.support.waiting import TIMEOUT_SECONDS

POLYFILL = ROOT / "node_modules/event-source-polyfill/src/eventsource.js"
READ_TO_THE_END = """([name, url]) => new Promise((resolve) => {
  const headers = { Authorization: "Bearer x", "Cache-Control": "no-cache", "X-Own": "1" };
  const source = new window[name](url, { headers });
  const entries = [];
  source.onmessage = ({ data }) => entries.push(JSON.parse(data));
  source.onerror = () => source.readyState === source.CLOSED && resolve(entries);
})"""


@contextmanager
def node(script, *arguments):
    """A script that is killed after the tests' timeout, which ends any read of its output."""
    command = ["node", Path(__file__).with_name(script), *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        timer = Timer(TIMEOUT_SECONDS, process.kill)
        timer.start()
        try:
            yield process
        finally:
            timer.cancel()
            process.kill()


@pytest.fixture
def express(server):
    with node("express_proxy.mjs", server.url) as proxy:
        yield proxy.stdout.readline().strip()


@pytest.mark.parametrize(
    "library", ["eventsource", "event-source-polyfill", "@microsoft/fetch-event-source"]
)
def test_a_library_gets_each_entry_live_resumes_and_stops_at_the_end(api, express, library):
    table = api.create()
    with node("read_stream.mjs", library, f"{express}/games{table.path}/events") as reader:
        lines = [reader.stdout.readline()]
        ok(table.move(0, DOWN))
        lines.append(reader.stdout.readline())
        httpx.post(f"{express}/cut", trust_env=False).raise_for_status()
        ok(table.resign(0))
        assert list(map(json.loads, [*lines, *reader.stdout])) == table.log()
        assert reader.wait() == 0


@pytest.mark.parametrize("name", ["EventSource", "EventSourcePolyfill"])
def test_a_page_of_another_origin_reads_to_the_end_and_stops(browser, server, express, name):
    table = server.api.short_match()
    with browser.new_page() as page:
        page.goto(f"{express}/games/healthz")
        page.add_script_tag(path=POLYFILL)
        url = f"{server.url}{table.path}/events"
        assert page.evaluate(READ_TO_THE_END, [name, url]) == table.log()
