import pytest

from tests.support.processes import store_binary


@pytest.fixture(scope="session", autouse=True)
def _fetch_the_store_first():
    """Or the first command to need it would report the download, amid what its test reads."""
    store_binary()
