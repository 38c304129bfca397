import pytest

from tests.support.processes import store_binary


@pytest.fixture(scope="session", autouse=True)
def _fetch_the_store_first():
    """Downloads the store's binary now, so that no test finds progress lines in its output."""
    store_binary()
