from click.testing import CliRunner

from tools.tuning import yardsticks


def test_it_prints_the_low_end_of_each_interval(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(yardsticks.main, ["vigo", "--matches", "1", "--jobs", "1"])
    # Wilson's interval for one win in one match starts at 0.207.
    rates = "casual_v_random=0.207, expert_v_random=0.207, expert_v_casual=0.207"
    assert result.stdout == f"yardsticks = Yardsticks({rates})\n"
