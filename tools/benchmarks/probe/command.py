"""Cases through the command line, each timed from the process's start to its end."""

import gzip
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.probe.sample import Sample, expect

DOUBLOON = Path(sys.executable).with_name("doubloon")


def replay(sample: Sample) -> None:
    run(sample, DOUBLOON, "replay", sample.given.log)


def audit(sample: Sample) -> None:
    expect(sample.log[-1]["hash"] in run(sample, DOUBLOON, "audit", sample.given.log), True)


def import_data_set(sample: Sample) -> None:
    shutil.rmtree(_data_dir(sample), ignore_errors=True)
    output = run(sample, DOUBLOON, "import", sample.given.data_set, "--data-dir", _data_dir(sample))
    expect(f": {sample.given.matches} added" in output, True)


def export(sample: Sample) -> None:
    """Writes a backup of what `import_data_set` stored."""
    if not _data_dir(sample).exists():
        import_data_set(sample)
        sample.laps.clear()
    backup = sample.directory / "backup.ndjson.gz"
    run(sample, DOUBLOON, "export", backup, "--data-dir", _data_dir(sample))
    lines = gzip.decompress(backup.read_bytes()).splitlines()
    expect(sum(line.startswith(b'{"seq":') for line in lines), sample.given.data_set_entries)
    backup.unlink()


def serve(sample: Sample) -> None:
    """Times a start on a new data directory, until the server says that it is ready."""
    data_dir = sample.directory / "served"
    command = [DOUBLOON, "serve", "--port", "0", "--data-dir", data_dir]
    environment = os.environ | {"DOUBLOON_DIE_WITH_PARENT": str(os.getpid())}
    with subprocess.Popen(
        list(map(str, command)), env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as server:
        assert server.stdout
        with sample.timed():
            is_ready = any(b"ready at" in line for line in server.stdout)
        server.terminate()
        server.communicate()
    expect(is_ready, True)
    shutil.rmtree(data_dir)


def run(sample: Sample, *command: str | Path) -> str:
    with sample.timed():
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise BenchmarkError(f"{command} ended with {done.returncode}: {done.stderr[-1000:]}")
    return done.stdout + done.stderr


def _data_dir(sample: Sample) -> Path:
    return sample.directory / Path(sample.given.data_set).stem
