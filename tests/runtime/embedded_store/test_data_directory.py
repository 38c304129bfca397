"""What the embedded store and Compose's script each do to the store's files before a start."""

import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from doubloon.runtime.embedded_store.append_only_file import (
    AOF_DIR,
    MANIFEST,
    TAIL_BYTES,
    listed_files,
    truncate_torn_tail,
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
INTACT = b"*2\r\n$6\r\nSELECT\r\n$1\r\n0\r\n"
NEXT = b"*3\r\n$3\r\nSET\r\n$8\r\nlist:*:*\r\n$10\r\n01\x00\n\r\n\xff789\r\n"
MULTI, EXEC = b"*1\r\n$5\r\nMULTI\r\n", b"*1\r\n$4\r\nEXEC\r\n"


def prepare_embedded(directory):
    if not has_held_data(directory):
        create_files(directory)
    check_files(directory)
    truncate_torn_tail(directory / AOF_DIR)
    update_marker(directory)


def prepare_compose(directory):
    result = subprocess.run(["sh", SCRIPT, directory, "true"], capture_output=True, text=True)
    if result.returncode:
        raise StartupError(result.stderr.removesuffix("\n"))


@pytest.fixture(params=[prepare_embedded, *([prepare_compose] if sys.platform == "linux" else [])])
def prepare(request):
    return request.param


@pytest.fixture
def new_directory(prepare, tmp_path):
    prepare(tmp_path)
    return tmp_path


@pytest.fixture
def released_directory(tmp_path):
    """A data directory as release 1.0 left it, after a rewrite."""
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


def for_each_file(pattern, change):
    return lambda aof_dir: [change(path) for path in list(aof_dir.glob(pattern))]


def empty(path):
    path.write_bytes(b"")


LOSSES = {
    "no manifest": (for_each_file(MANIFEST, Path.unlink), f"{MANIFEST} is missing"),
    "empty manifest": (for_each_file(MANIFEST, empty), f"{MANIFEST} is empty"),
    "half a manifest": (
        for_each_file(MANIFEST, lambda it: it.write_bytes(it.read_bytes().splitlines(True)[0])),
        "cut short",
    ),
    "no base": (for_each_file("*.base.aof", Path.unlink), "base.aof is missing"),
    "no increment": (for_each_file("*.incr.aof", Path.unlink), "incr.aof is missing"),
    "emptied files": (for_each_file("*.aof", empty), ".aof is empty"),
    "emptied increment": (for_each_file("*.incr.aof", empty), "incr.aof is empty"),
    "zeros": (
        for_each_file("*.incr.aof", lambda it: it.write_bytes(bytes(99))),
        "incr.aof is empty",
    ),
    "no files": (for_each_file("*", Path.unlink), f"{MANIFEST} is missing"),
    "no folder": (shutil.rmtree, f"{AOF_DIR} is missing"),
}


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("history", ["new_directory", "released_directory"])
def test_a_loss_is_refused_and_nothing_is_changed(prepare, request, history, loss):
    directory, (lose, cause) = request.getfixturevalue(history), LOSSES[loss]
    prepare(directory)
    lose(directory / AOF_DIR)
    assert cause in refusal(prepare, directory)


@pytest.mark.parametrize("loss", ["no manifest", "empty manifest", "no base", "emptied files"])
def test_files_of_release_1_0_need_no_marker_for_a_loss_to_be_refused(
    prepare, released_directory, loss
):
    lose, cause = LOSSES[loss]
    lose(released_directory / AOF_DIR)
    assert cause in refusal(prepare, released_directory)


@pytest.mark.parametrize("trace", ["store.log", "lock", "archive/doubloon-archive", MARKER])
def test_any_trace_of_an_earlier_run_shows_that_there_was_data(tmp_path, trace):
    (tmp_path / "archive").mkdir()
    (tmp_path / trace).write_text("unix:///data/store.sock")
    assert f"{AOF_DIR} is missing" in refusal(prepare_embedded, tmp_path)
    assert has_held_data(tmp_path, restoring=True) == (not trace.startswith("archive"))


def test_a_file_that_has_had_no_write_since_a_rewrite_may_be_empty(prepare, released_directory):
    last = listed_files(released_directory / AOF_DIR)[-1].path
    for content in (b"", MULTI + INTACT, b""):
        last.write_bytes(content)
        prepare(released_directory)
        assert last.read_bytes() == content


def after_repair(prepare, directory, content):
    last = listed_files(directory / AOF_DIR)[-1].path
    last.write_bytes(content)
    prepare(directory)
    return last.read_bytes()


@pytest.mark.parametrize("garbage", [b"", bytes(100), b"\xff*9\n*"], ids=["cut", "zeros", "junk"])
def test_a_torn_command_is_cut_off_and_kept(prepare, new_directory, garbage):
    for length in range(1, len(NEXT)):
        assert after_repair(prepare, new_directory, INTACT + NEXT[:length] + garbage) == INTACT
        assert (new_directory / "torn-tail").read_bytes() == NEXT[:length] + garbage


def test_a_long_tail_is_cut_from_a_long_file(prepare, new_directory):
    intact = (MULTI + NEXT + EXEC) * 3000 + NEXT
    for zeros in (1, TAIL_BYTES - 9, 5 * TAIL_BYTES):
        assert after_repair(prepare, new_directory, intact + bytes(zeros)) == intact


def test_a_torn_first_write_after_a_rewrite_is_cut_off(prepare, released_directory):
    assert after_repair(prepare, released_directory, NEXT[:9] + bytes(9)) == b""


@pytest.mark.parametrize("content", [INTACT + NEXT, INTACT + bytes(9) + NEXT])
def test_nothing_is_cut_from_before_a_whole_command(prepare, new_directory, content):
    assert after_repair(prepare, new_directory, content) == content
    assert not (new_directory / "torn-tail").exists()
