"""Without the repository's history, release 1.0 is left out, and the report says so."""

from tools.benchmarks.speed import bots, releases


def test_a_copy_without_history_measures_only_itself(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(releases, "ROOT", tmp_path)
    monkeypatch.setattr(releases, "CACHE", tmp_path / "cache")
    assert releases.available() == [releases.CURRENT]
    assert "lacks commit 719fd4f" in capsys.readouterr().err
    row = bots.judge([bots.Run(1000, 0, 0)], [])
    assert not row.met
    assert "lacks commit 719fd4f" in row.measured
