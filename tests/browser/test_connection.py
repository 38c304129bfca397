"""How a live match stays up to date: its socket, and what happens when that fails."""

import json
import re
import signal
import ssl
import subprocess
import time

import pytest
from playwright.sync_api import expect

from doubloon.runtime.embedded_store.conda import fetch_program
from tests.browser.proxy import Proxy
from tests.browser.screen import OUTAGE, click
from tests.support.client import DOWN, PASS, ok
from tests.support.processes import Server, run
from tests.support.waiting import eventually

QUIET_MS, ANSWER_TIMEOUT_MS = 15_000, 10_000
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def proxy(server):
    with Proxy(server.port) as running:
        yield running


def follow(screen, table, seats=None):
    """Opens a match, and returns the page's socket once that has had a push."""
    sockets, pushes = [], []

    def watch(socket):
        sockets.append(socket)
        socket.on("framereceived", lambda frame: pushes.append("push" in json.loads(frame)))

    screen.page.on("websocket", watch)
    screen.open_match(table, seats)
    # Playwright delivers events only during a call.
    eventually(lambda: screen.page.title() and any(pushes), "the first push")
    return sockets[-1]


def expect_each_entry_once(screen, table):
    texts = ok(table.api.get(f"{table.path}/events?text=1"))["texts"]
    expect(screen.page.locator(".commentary li > span:last-child")).to_have_text(texts[::-1])


def test_ten_tabs_of_one_browser_all_stay_live_and_can_all_move(api, screen):
    tables = [api.create() for _ in range(10)]
    tabs = [screen, *(screen.new_tab() for _ in tables[1:])]
    sockets = [follow(tab, table, [0]) for tab, table in zip(tabs, tables, strict=True)]
    for tab in tabs:
        click(tab, DOWN)
        click(tab, PASS)
    for tab, table in zip(tabs, tables, strict=True):
        tab.wait_for_entry(2)
        ok(table.move(1, DOWN))
        ok(table.move(1, PASS))
    for tab, table in zip(tabs, tables, strict=True):
        expect(tab.wait_for_entry(4).turn).to_have_text("Your turn")
        expect_each_entry_once(tab, table)
    assert not any(socket.is_closed() for socket in sockets)


def test_a_pushed_entry_is_shown_without_a_request(api, new_screen):
    table, screen, urls = api.create(), new_screen(pace="quick"), []
    follow(screen, table, [])
    screen.page.on("request", lambda request: urls.append(request.url))
    for seq, (seat, move) in enumerate([(0, DOWN), (0, PASS), (1, DOWN)], 1):
        ok(table.move(seat, move))
        screen.wait_for_entry(seq)
    expect_each_entry_once(screen, table)
    assert [url for url in urls if "/v1/" in url] == []


def test_a_hidden_tab_follows_too(api, screen):
    table = api.create()
    follow(screen, table, [1])
    screen.page.evaluate(SET_HIDDEN, True)
    ok(table.move(0, DOWN))
    ok(table.move(0, PASS))
    expect(screen.page).to_have_title(re.compile("^Your turn"))


@pytest.mark.parametrize("how", ["the view is left", "the match ends"])
def test_the_socket_is_closed_when_it_is_no_longer_needed(api, screen, how):
    table = api.create()
    with follow(screen, table).expect_event("close"):
        screen.link("Lobby").click() if how == "the view is left" else ok(table.resign(0))


def test_a_page_that_is_put_away_closes_its_socket_and_catches_up_afterwards(api, screen):
    table = api.create()
    with follow(screen, table).expect_event("close"):
        screen.page.evaluate("dispatchEvent(new Event('pagehide'))")
    table.play_on(3)
    expect_each_entry_once(screen, table)


def test_play_goes_on_after_a_restart_of_the_server(new_screen, tmp_path):
    with Server(tmp_path, "--web-workers", 1) as server:
        table = server.api.create()
        player, watcher = (
            new_screen(server.url).open_match(table),
            new_screen(server.url).open_match(table, []),
        )
        click(player, DOWN)
        assert player.has_turn()
        watcher.wait_for_entry(1)
    for screen in (player, watcher):
        expect(screen.connection_notice).to_contain_text("Reconnecting")
    click(player, PASS)

    with Server(tmp_path, "--web-workers", 1, port=server.port):
        click(player, DOWN)
        watcher.wait_for_entry(3)
        for screen in (player, watcher):
            expect(screen.connection_notice).to_be_empty()
            expect(screen.page.locator(".commentary li")).to_have_count(4)
            screen.context.close()
            screen.allow_errors(*OUTAGE)


def test_the_clock_shows_the_deadline_that_an_outage_has_postponed(new_screen, tmp_path):
    with Server(tmp_path, "--web-workers", 1) as server:
        table = server.api.create(turn_seconds=600)
        screen = new_screen(server.url).open_match(table)
    time.sleep(4)

    with Server(tmp_path, "--web-workers", 1, port=server.port) as server:
        deadline = ok(server.api.get(table.path))["deadline"]
        assert deadline > table.created["deadline"] + 4000
        assert ok(server.api.get(table.path, params={"at": 0}))["deadline"] == deadline

        def error_in_seconds():
            minutes, seconds = screen.page.get_by_role("timer").inner_text().split(":")
            return abs(time.time() + 60 * int(minutes) + int(seconds) - deadline / 1000)

        eventually(lambda: error_in_seconds() < 1.5, "the new deadline")
        screen.context.close()
        screen.allow_errors(*OUTAGE)


def test_the_clock_takes_its_deadline_from_the_current_match_alone(api, screen):
    """An outage postpones a deadline, and a position that was asked for before it is stale."""
    table, asked = api.create(turn_seconds=600), []

    def from_before_an_outage(route):
        match = route.fetch().json()
        asked.append(route.request.url)
        route.fulfill(json=match | {"deadline": match["deadline"] - 600_000})

    screen.page.route(re.compile(r"/matches/\w+\?at="), from_before_an_outage)
    screen.page.route(
        re.compile(r"/events\?"), lambda it: (table.play_on(2), it.continue_()), times=1
    )
    screen.open_match(table).wait_for_entry(2)
    expect(screen.page.get_by_role("timer")).to_have_text(re.compile(r"^(10:00|9:\d\d)$"))
    assert asked


def test_an_outage_of_the_store_is_announced_although_the_socket_is_open(new_screen, tmp_path):
    with Server(tmp_path, "--web-workers", 1) as server:
        table, screen = server.api.create(), new_screen(server.url)
        follow(screen, table)
        store = server.child("store")
        store.send_signal(signal.SIGSTOP)
        try:
            screen.page.evaluate(SET_HIDDEN, False)
            expect(screen.connection_notice).to_contain_text("Reconnecting")
        finally:
            store.send_signal(signal.SIGCONT)
        expect(screen.connection_notice).to_be_empty()
        click(screen, DOWN)
        screen.wait_for_entry(1).context.close()
        screen.allow_errors(*OUTAGE)


def test_a_socket_that_dies_silently_is_replaced(api, new_screen, proxy):
    table, screen = api.create(), new_screen(proxy.url)
    screen.page.clock.install()
    socket = follow(screen, table, [])
    proxy.silence_sockets()
    table.play_on(3)
    with socket.expect_event("framesent"):
        screen.page.clock.fast_forward(QUIET_MS)
    with screen.page.expect_websocket():
        screen.page.clock.fast_forward(ANSWER_TIMEOUT_MS)
    expect_each_entry_once(screen, table)


def test_a_quiet_socket_that_answers_is_kept(api, screen):
    table = api.create()
    screen.page.clock.install()
    socket = follow(screen, table, [])
    for seq in (1, 2):
        with socket.expect_event("framereceived", lambda frame: "push" in json.loads(frame)):
            screen.page.clock.fast_forward(QUIET_MS)
        table.play_on(1)
        screen.wait_for_entry(seq)
    assert not socket.is_closed()
    expect_each_entry_once(screen, table)


def test_a_proxy_that_blocks_the_socket_is_named_and_play_goes_on(api, new_screen, proxy):
    proxy.passes_upgrades = False
    table = api.create()
    screen = new_screen(proxy.url).open_match(table, [1])
    banner = screen.page.locator(".banner")
    expect(banner).to_contain_text("A proxy may be blocking it")
    expect(screen.connection_notice).to_be_empty()
    assert screen.axe_findings() == []
    ok(table.move(0, DOWN))
    ok(table.move(0, PASS))
    click(screen, DOWN)
    screen.wait_for_entry(3)

    proxy.passes_upgrades = True
    expect(banner).to_be_empty()
    expect_each_entry_once(screen, table)
    screen.allow_errors("Unexpected response code: 400")


def test_behind_tls_the_socket_is_secure_too(server, new_screen, tmp_path):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=proxy -config /dev/null"
    command = [fetch_program("openssl"), *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with Proxy(server.port, tls) as proxy:
        screen = new_screen(proxy.url, ignore_https_errors=True)
        socket = follow(screen, server.api.create())
        assert socket.url == f"wss{proxy.url.removeprefix('https')}/v1/socket"
        screen.context.close()


def test_a_match_that_is_deleted_while_it_is_open_is_not_found(server, screen, tmp_path):
    table = server.api.create()
    follow(screen, table)
    deleted = run("delete", "match", table.id, "--data-dir", server.data_dir, cwd=tmp_path)
    assert deleted.returncode == 0, deleted.stderr
    expect(screen.page.get_by_role("heading", name="Not found")).to_be_visible()
    expect(screen.connection_notice).to_be_empty()
