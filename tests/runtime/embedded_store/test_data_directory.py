"""What the embedded store and Compose's script each do to the store's files before a start."""

import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from doubloon.runtime.embedded_store.append_only_file import (
    JOURNAL,
    MANIFEST,
    TAIL_BYTES,
    cut_torn_tail,
    listed_files,
)
from doubloon.runtime.embedded_store.data_directory import (
    MARKER,
    check_files,
    create_files,
    has_held_data,
    update_marker,
)
from doubloon.runtime.process import StartupError
from tests.compatibility.record import RELEASES
from tests.support import ROOT

SCRIPT = ROOT / "docker/start-valkey.sh"
SOUND = b"*2\r\n$6\r\nSELECT\r\n$1\r\n0\r\n"
NEXT = b"*3\r\n$3\r\nSET\r\n$8\r\nlist:*:*\r\n$10\r\n01\x00\n\r\n\xff789\r\n"
MULTI, EXEC = b"*1\r\n$5\r\nMULTI\r\n", b"*1\r\n$4\r\nEXEC\r\n"


def embedded(directory):
    if not has_held_data(directory):
        create_files(directory)
    check_files(directory)
    cut_torn_tail(directory / JOURNAL)
    update_marker(directory)


def compose(directory):
    ended = subprocess.run(["sh", SCRIPT, directory, "true"], capture_output=True, text=True)
    if ended.returncode:
        raise StartupError(ended.stderr.removesuffix("\n"))


@pytest.fixture(params=[embedded, *([compose] if sys.platform == "linux" else [])])
def prepare(request):
    return request.param


@pytest.fixture
def new(prepare, tmp_path):
    prepare(tmp_path)
    return tmp_path


@pytest.fixture
def released(tmp_path):
    """As release 1.0 left it, after a rewrite."""
    with tarfile.open(RELEASES / "1.0.0/data.tar.gz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(tmp_path)
    return tmp_path / "data"


def contents(directory):
    return {it: it.read_bytes() for it in directory.rglob("*") if it.is_file()}


def refusal(prepare, directory):
    before = contents(directory)
    for _ in range(2):
        with pytest.raises(StartupError, match=r"has held data, but .* import") as refused:
            prepare(directory)
    assert contents(directory) == before
    [line] = str(refused.value).splitlines()
    return line


def each(pattern, change):
    return lambda journal: [change(path) for path in list(journal.glob(pattern))]


def empty(path):
    path.write_bytes(b"")


LOSSES = {
    "no manifest": (each(MANIFEST, Path.unlink), f"{MANIFEST} is missing"),
    "empty manifest": (each(MANIFEST, empty), f"{MANIFEST} is empty"),
    "half a manifest": (
        each(MANIFEST, lambda it: it.write_bytes(it.read_bytes().splitlines(True)[0])),
        "cut short",
    ),
    "no base": (each("*.base.aof", Path.unlink), "base.aof is missing"),
    "no increment": (each("*.incr.aof", Path.unlink), "incr.aof is missing"),
    "emptied files": (each("*.aof", empty), ".aof is empty"),
    "emptied increment": (each("*.incr.aof", empty), "incr.aof is empty"),
    "zeros": (each("*.incr.aof", lambda it: it.write_bytes(bytes(99))), "incr.aof is empty"),
    "no files": (each("*", Path.unlink), f"{MANIFEST} is missing"),
    "no folder": (shutil.rmtree, f"{JOURNAL} is missing"),
}


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("history", ["new", "released"])
def test_a_loss_is_refused_and_nothing_is_changed(prepare, request, history, loss):
    directory, (lose, cause) = request.getfixturevalue(history), LOSSES[loss]
    prepare(directory)
    lose(directory / JOURNAL)
    assert cause in refusal(prepare, directory)


@pytest.mark.parametrize("loss", ["no manifest", "empty manifest", "no base", "emptied files"])
def test_files_of_release_1_0_need_no_marker_for_that(prepare, released, loss):
    lose, cause = LOSSES[loss]
    lose(released / JOURNAL)
    assert cause in refusal(prepare, released)


@pytest.mark.parametrize("trace", ["store.log", "lock", "archive/doubloon-archive", MARKER])
def test_any_trace_of_an_earlier_run_shows_that_there_was_data(tmp_path, trace):
    (tmp_path / "archive").mkdir()
    (tmp_path / trace).write_text("unix:///data/store.sock")
    assert f"{JOURNAL} is missing" in refusal(embedded, tmp_path)
    assert has_held_data(tmp_path, restoring=True) == (not trace.startswith("archive"))


def test_a_file_that_has_had_no_write_since_a_rewrite_may_be_empty(prepare, released):
    last = listed_files(released / JOURNAL)[-1].path
    for content in (b"", MULTI + SOUND, b""):
        last.write_bytes(content)
        prepare(released)
        assert last.read_bytes() == content


def mended(prepare, directory, content):
    last = listed_files(directory / JOURNAL)[-1].path
    last.write_bytes(content)
    prepare(directory)
    return last.read_bytes()


@pytest.mark.parametrize("rubbish", [b"", bytes(100), b"\xff*9\n*"], ids=["cut", "zeros", "junk"])
def test_a_torn_command_is_cut_off_and_kept(prepare, new, rubbish):
    for length in range(1, len(NEXT)):
        assert mended(prepare, new, SOUND + NEXT[:length] + rubbish) == SOUND
        assert (new / "torn-tail").read_bytes() == NEXT[:length] + rubbish


def test_a_long_tail_is_cut_from_a_long_file(prepare, new):
    sound = (MULTI + NEXT + EXEC) * 3000 + NEXT
    for zeros in (1, TAIL_BYTES - 9, 5 * TAIL_BYTES):
        assert mended(prepare, new, sound + bytes(zeros)) == sound


def test_a_torn_first_write_after_a_rewrite_is_cut_off(prepare, released):
    assert mended(prepare, released, NEXT[:9] + bytes(9)) == b""


@pytest.mark.parametrize("content", [SOUND + NEXT, SOUND + bytes(9) + NEXT])
def test_nothing_is_cut_from_before_a_whole_command(prepare, new, content):
    assert mended(prepare, new, content) == content
    assert not (new / "torn-tail").exists()
