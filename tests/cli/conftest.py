import pytest
from click.testing import CliRunner


@pytest.fixture
def call(tmp_path, monkeypatch):
    """Runs a command in this process, in a directory of its own."""
    monkeypatch.chdir(tmp_path)

    def invoke(command, *arguments, stdin=None):
        return CliRunner().invoke(command, list(map(str, arguments)), stdin, catch_exceptions=False)

    return invoke
