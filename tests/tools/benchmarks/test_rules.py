"""The benchmark of the rules, as far as it runs without OpenSpiel."""

from random import Random

from tools.benchmarks.speed.rules import Figures, our_playouts, rates, table, their_playout


class TwoPicksAfterADeal:
    """A game and its state, with as much of OpenSpiel's interface as a playout uses."""

    def new_initial_state(self):
        self.actions = []
        return self

    def is_terminal(self):
        return len(self.actions) == 3

    def is_chance_node(self):
        return not self.actions

    def chance_outcomes(self):
        return [("never", 0.0), ("dealt", 1.0)]

    def legal_actions(self):
        return ["picked"]

    def apply_action(self, action):
        self.actions.append(action)

    def returns(self):
        return [0]


def test_chance_is_played_at_its_odds_and_is_no_decision():
    game = TwoPicksAfterADeal()
    assert their_playout(game, Random(0)) == 2
    assert game.actions == ["dealt", "picked", "picked"]


def test_every_game_is_played_by_its_seed_and_gets_a_rate():
    playouts = our_playouts()
    assert all(play(Random(1)) == play(Random(1)) > 0 for play in playouts.values())
    found = rates(playouts, 0.01)
    assert found.keys() == playouts.keys()
    assert min(found.values()) > 0


def test_the_table_compares_with_the_median():
    figures = Figures({"Vigo": 30_000}, {"a": 1_000, "b": 10_000, "c": 90_000}, "2.0")
    assert "| Vigo | 30,000 | 3.00 |" in table(figures)
    assert "| OpenSpiel 2.0, the median | 10,000 | 1.00 |" in table(figures)
