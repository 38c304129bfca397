"""The time limit of a download."""

from io import BytesIO
from types import SimpleNamespace

import pytest

from doubloon.cli import download
from doubloon.logfiles import UnreadableLogError


def test_only_the_wait_for_the_server_counts_against_the_limit(monkeypatch):
    clock = SimpleNamespace(now=0, per_read=0)

    class Reply(BytesIO):
        length = None

        def read1(self, _):
            clock.now += clock.per_read
            return super().read1(1)

    opener = SimpleNamespace(open=lambda *_, **__: Reply(b"abc"))
    monkeypatch.setattr(download, "http_opener", lambda *_: opener)
    monkeypatch.setattr(download, "time", SimpleNamespace(monotonic=lambda: clock.now))

    received = b""
    for chunk in download.download("http://games.example"):
        received += chunk
        clock.now += download.MAX_DOWNLOAD_SECONDS
    assert received == b"abc"

    clock.per_read = download.MAX_DOWNLOAD_SECONDS / 2
    with pytest.raises(UnreadableLogError, match="took over"):
        list(download.download("http://games.example"))
