import pytest
from playwright.sync_api import sync_playwright

from tests.browser.node import node
from tests.browser.screen import Screen, launch
from tests.support.processes import Server


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, launch(playwright) as running:
        yield running


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), "--web-workers", 1) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def api(server):
    return server.api


@pytest.fixture
def new_screen(browser, server):
    """Makes a Screen from Playwright's context options. Any console error fails the test."""
    screens = []

    def new(url=server.url, **options):
        screens.append(Screen(browser, url, **options))
        return screens[-1]

    yield new
    for screen in screens:
        screen.context.close()
        screen.ignore_errors(*screen.allowed_errors)
    assert [error for screen in screens for error in screen.errors] == []


@pytest.fixture
def screen(new_screen):
    return new_screen()


@pytest.fixture
def express(server):
    """The URL of an Express app that compresses, and that has the server under /games/."""
    with node("express_proxy.mjs", server.url) as proxy:
        yield proxy.stdout.readline().strip()
