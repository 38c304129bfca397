import pytest

from tests.games.star_of_africa.positions import (
    BUY,
    GAME,
    LAND,
    SEA,
    TRY,
    after_travel,
    at,
    events,
    fly,
    go,
    narration,
    play,
    position,
)
from tests.games.support import apply_scoring

SHORT = {"max_rounds": 20}


def ranks_at_the_limit(*players, **options):
    state = position(*players, options=SHORT | options, round=20, turn=None, phase="over")
    return list(GAME.ranks(apply_scoring(GAME, state)))


@pytest.mark.parametrize("held", ["diamond", "visa"])
def test_either_home_wins_by_any_way_and_with_no_exact_roll(held):
    def racing(spot):
        return position(at(spot, **{held: True}), at("sahara", diamond=held == "visa"))

    for state in (
        after_travel(racing("egypt"), LAND, 6, "cairo"),
        after_travel(racing("canary_islands"), SEA, 5, "tangier"),
        play(racing("morocco"), fly("tangier")),
    ):
        assert (state.winner, GAME.turn(state), GAME.legal_moves(state)) == (0, None, [])


def test_a_win_is_described_and_leaves_the_ranks_to_scoring():
    state = position(at("suakin", diamond=True))
    assert narration(events(state, fly("cairo"))) == (
        "Ann flies to Cairo for 3000. Ann is home in Cairo with the Star of Africa!"
    )
    state = play(state, fly("cairo"))
    assert GAME.ranks(state) is None
    assert GAME.ranks(apply_scoring(GAME, state)) == (1, 2)


def test_coming_home_empty_handed_wins_nothing():
    state = after_travel(position(at("egypt"), at("sahara", diamond=True)), LAND, 4, "cairo")
    assert (state.winner, state.turn) == (None, 1)


def test_the_diamonds_holder_need_not_stop_at_home():
    state = play(position(at("morocco", diamond=True)), LAND, 3)
    assert play(state, go("land:tangier:tunis:1")).winner is None


def test_the_winner_ranks_above_the_diamond_then_visas_then_the_rest_whatever_their_money():
    state = position(
        at("egypt", visa=True, money=0),
        at("tunis", money=9000),
        at("morocco", visa=True, money=2000),
        at("cape_town", diamond=True, money=1000),
        at("tangier", money=12000),
    )
    state = apply_scoring(GAME, after_travel(state, LAND, 4, "cairo"))
    assert GAME.ranks(state) == (1, 5, 3, 2, 4)
    assert GAME.scores(state) == [0, 9000, 2000, 1000, 12000]


def test_visas_rank_by_land_and_sea_steps_to_either_home():
    # Tripoli is 4 from Cairo by sea. Darfur is 7 by land. Morocco is 2 from Tangier.
    # Addis Ababa is 3 by land to Suakin, then 4 by sea: level with Darfur.
    spots = ["tripoli", "darfur", "morocco", "addis_ababa"]
    holders = [at(spot, visa=True) for spot in spots]
    assert ranks_at_the_limit(*holders, at("congo", diamond=True)) == [3, 4, 2, 4, 1]


def test_the_steps_home_ignore_fares_flights_and_hazards():
    # To Tangier: 3 by sea; 7 from the bedouins; 8 by sea; and 16, though it is two flights.
    assert ranks_at_the_limit(
        at("canary_islands", visa=True, money=0),
        at("land:sahara:darfur:2", visa=True),
        at("cape_verde", visa=True),
        at("gold_coast", visa=True, money=9000),
        at("congo", diamond=True),
    ) == [2, 3, 4, 5, 1]


def test_money_breaks_a_tie_between_visas_equally_far_from_home():
    near = at("egypt", visa=True, money=1000), at("suakin", visa=True, money=2000)
    assert ranks_at_the_limit(*near, at("congo", diamond=True)) == [3, 2, 1]


def test_the_rest_rank_by_money_alone_and_share_a_rank_when_level():
    assert ranks_at_the_limit(at("cairo", money=1000), at("congo"), at("egypt")) == [3, 1, 1]


def test_with_robbing_the_diamond_alone_wins_at_the_limit():
    players = at("cairo", visa=True), at("congo", diamond=True, money=0)
    assert ranks_at_the_limit(*players, robbing=True) == [2, 1]


def test_the_match_stops_when_everyone_has_had_a_turn_in_the_last_round():
    state = position(*[at("egypt")] * 3, options=SHORT, round=19, first_player=1)
    for seat in (0, 1, 2, 0):
        assert GAME.turn(state) == seat
        state = play(state, TRY, 1)
    assert (GAME.turn(state), state.round, state.winner) == (None, 20, None)


def test_a_missed_turn_counts_towards_the_last_round():
    state = position(at("egypt"), at("slave_coast", misses_turn=True), options=SHORT, round=20)
    assert narration(events(state, BUY, "blank")).endswith(
        "Bo misses a turn. Nobody has won after 20 rounds, so the match stops."
    )


def test_the_last_turn_of_the_last_round_can_still_win():
    state = position(at("congo"), at("suakin", diamond=True), options=SHORT, round=20, turn=1)
    assert play(state, fly("cairo")).winner == 1
