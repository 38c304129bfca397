"""Flushing to the drive, with a stand-in for the call that only macOS has."""

import errno
import fcntl
import os
import stat

import pytest

from doubloon.atomic_files import atomic_write

F_FULLFSYNC = 51


@pytest.fixture
def write(tmp_path, monkeypatch):
    def write_file(failure=None):
        calls = []

        def record(call, descriptor):
            calls.append((call, "folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file"))

        def fake_fcntl(descriptor, command):
            if failure:
                raise OSError(failure, os.strerror(failure))
            record(command, descriptor)

        monkeypatch.setattr(fcntl, "F_FULLFSYNC", F_FULLFSYNC, raising=False)
        monkeypatch.setattr(fcntl, "fcntl", fake_fcntl)
        monkeypatch.setattr(os, "fsync", lambda descriptor: record("fsync", descriptor))
        with atomic_write(tmp_path / "file") as file:
            file.write(b"data")
        return calls

    return write_file


def test_a_file_and_its_folder_are_flushed_to_the_drive(write):
    assert write() == [(F_FULLFSYNC, "file"), (F_FULLFSYNC, "folder")]


def test_a_file_system_without_full_fsync_gets_a_plain_one(write):
    assert write(errno.ENOTSUP) == [("fsync", "file"), ("fsync", "folder")]


def test_a_failure_of_the_drive_is_not_hidden(write, tmp_path):
    with pytest.raises(OSError, match="Input/output"):
        write(errno.EIO)
    assert list(tmp_path.iterdir()) == []
