"""JavaScript's readers of server-sent events, through Express and its compression middleware."""

import json

import httpx
import pytest

from tests.browser.node import node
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


@pytest.mark.parametrize(
    "library", ["eventsource", "event-source-polyfill", "@microsoft/fetch-event-source"]
)
def test_a_library_gets_each_entry_live_resumes_and_stops_at_the_end(api, express, library):
    table = api.create()
    url = f"{express}/games{table.path}/events"
    with node("read_stream.mjs", library, url, str(TIMEOUT_SECONDS)) as reader:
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
