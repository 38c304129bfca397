"""Either server as the embedded store."""

from doubloon.runtime.store_access import opened_store
from doubloon.runtime.store_settings import StoreSettings


def test_it_starts_under_a_locale_that_is_not_installed(binary, tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    with opened_store(StoreSettings(tmp_path, store_binary=str(binary)), create=True) as store:
        assert store.players.register("Ada", "key").name == "Ada"
