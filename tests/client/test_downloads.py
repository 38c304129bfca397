import httpx
import pytest

from doubloon_client import Client, NotFoundError, UnreachableError
from tests.client.support import Interceptor, once_each, reply_with

NDJSON = {"Content-Type": "application/x-ndjson"}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "logs").mkdir()
    (path := tmp_path / "logs" / "cup.ndjson").write_text("earlier")
    return path


def cut_off(request, forward):
    def chunks():
        yield b"x" * 100_000
        raise httpx.ReadError("cut off")

    return httpx.Response(200, headers=NDJSON, content=chunks())


def test_a_download_that_is_cut_off_begins_again(server, cup, file, sleeps):
    cup_id = cup()
    with Client(server.url, transport=Interceptor("GET", "/logs", once_each(cut_off))) as client:
        client.games()
        client.save_tournament_logs(cup_id, str(file))
    assert file.read_bytes() == server.api.get(f"/v1/tournaments/{cup_id}/logs").content


def test_a_download_is_on_disk_before_its_end(server, file):
    sizes = []

    def chunks():
        yield b"x" * 100_000
        sizes.extend(it.stat().st_size for it in file.parent.iterdir() if it != file)

    reply = reply_with(httpx.Response(200, headers=NDJSON, content=chunks()))
    with Client(server.url, transport=Interceptor("GET", "/logs", reply)) as client:
        client.save_tournament_logs("any", file)
    assert sizes == [100_000]


@pytest.mark.parametrize(
    ("handler", "error"),
    [
        (cut_off, UnreachableError),
        (reply_with(httpx.Response(200, html="A login page")), UnreachableError),
        (once_each(), NotFoundError),
    ],
)
def test_a_failed_download_leaves_the_earlier_file(server, file, handler, error):
    transport = Interceptor("GET", "/logs", handler)
    with Client(server.url, transport=transport) as client, pytest.raises(error):
        client.save_tournament_logs("a" * 24, file)
    assert [it.read_text() for it in file.parent.iterdir()] == ["earlier"]


def test_a_folder_or_a_missing_one_is_refused(rival, cup, file):
    for target in (file.parent, file.parent / "missing" / "cup.ndjson"):
        with pytest.raises(ValueError, match="must be a regular file"):
            rival.save_tournament_logs(cup(), target)
