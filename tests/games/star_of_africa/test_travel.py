import pytest

from tests.games.star_of_africa.positions import (
    BUY,
    END,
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
    next_turn,
    play,
    player,
    position,
    reachable,
    refusal,
)


def test_a_turn_on_a_place_offers_every_way_out_and_the_token_but_no_pass():
    state = position(at("tripoli"))
    flights = [fly("tangier"), fly("gold_coast"), fly("darfur")]
    assert GAME.legal_moves(state) == [LAND, SEA, *flights, BUY, TRY]
    assert refusal(state, END) == "there is no passing: you can end your turn only after arriving"


def test_walking_is_free_and_may_stop_early_on_a_place_or_pass_through_it():
    state = play(position(at("tangier")), LAND, 3)
    assert player(state)["money"] == 5000
    assert reachable(state) == {
        "morocco",
        "land:morocco:cape_verde:1",
        "land:atlas_fork:sahara:2",
        "land:tangier:tunis:3",
    }


def test_a_junction_is_an_ordinary_dot():
    state = position(at("tangier"))
    assert reachable(play(state, LAND, 1)) == {"atlas_fork", "land:tangier:tunis:1"}
    assert refusal(play(state, LAND, 2), go("atlas_fork")) == (
        "you have 2 steps by land, and may stop early only on a place"
    )
    assert GAME.legal_moves(position(at("atlas_fork"))) == [LAND]


def test_homes_and_emptied_places_are_stopping_points():
    state = position(at("land:cairo:egypt:2"), emptied=["egypt", "suakin"])
    assert {"cairo", "egypt"} <= reachable(play(state, LAND, 5))
    afloat = position(at("sea:cairo:suakin:2"), emptied=["suakin"])
    assert reachable(play(afloat, SEA, 6)) == {"cairo", "suakin"}
    assert player(play(position(at("cairo"), emptied=["suakin"]), fly("suakin")))["money"] == 2000


def test_a_move_may_set_off_either_way_but_not_turn_round():
    state = play(position(at("land:tripoli:egypt:3")), LAND, 2)
    assert reachable(state) == {"land:tripoli:egypt:1", "land:tripoli:egypt:5"}
    assert refusal(state, go("land:tripoli:egypt:3")) == "you cannot stay put once you have set off"


def test_a_road_that_ends_short_of_the_roll_stops_at_its_place():
    assert reachable(play(position(at("tamatave")), LAND, 6)) == {"cape_st_marie"}


def test_a_move_records_its_path_and_ends_the_turn_where_nothing_is_left_to_do():
    to = "land:atlas_fork:sahara:1"
    assert events(play(position(at("tangier")), LAND, 2), go(to)) == [
        {
            "type": "player_moved",
            "seat": 0,
            "by": "land",
            "origin": "tangier",
            "to": to,
            "path": ["atlas_fork", to],
        },
        {"type": "turn_started", "seat": 1},
    ]


def test_the_fare_is_paid_before_the_roll():
    state = position(at("cairo"))
    assert narration(events(state, SEA, 2)) == (
        "Ann pays 1000 to sail from Cairo. Ann rolls 2. Ann has 2 steps to go by sea."
    )
    assert player(play(state, SEA, 2))["money"] == 4000


def test_a_boat_stops_at_the_first_place_but_not_at_a_junction():
    state = play(position(at("tunis")), SEA, 4)
    assert reachable(state) == {"tangier", "tripoli", "sea:sirte_fork:cairo:2"}
    assert refusal(state, go("sea:tangier:canary_islands:1")) == (
        "a boat stops at the first place it reaches, which is Tangier"
    )


def test_one_fare_covers_a_voyage_of_several_turns_even_if_it_was_the_last_1000():
    state = next_turn(after_travel(position(at("cairo", money=1000)), SEA, 1, "sea:cairo:suakin:1"))
    assert GAME.legal_moves(state) == [SEA]
    state = after_travel(state, SEA, 5, "suakin")
    assert (player(state)["money"], player(state)["voyage"]) == (0, None)


def test_sailing_back_ends_the_voyage_with_no_refund_and_the_next_costs_again():
    state = next_turn(after_travel(position(at("cairo")), SEA, 1, "sea:cairo:suakin:1"))
    state = next_turn(after_travel(state, SEA, 3, "cairo"))
    assert player(state)["money"] == 4000
    assert player(play(state, SEA, 1))["money"] == 3000


def test_a_flight_costs_3000_needs_no_roll_and_is_an_arrival():
    state = play(position(at("tangier", money=4000)), fly("tripoli"))
    assert (player(state)["spot"], player(state)["money"]) == ("tripoli", 1000)
    assert GAME.legal_moves(state) == [BUY, TRY, END]


def test_air_routes_go_both_ways_and_exactly_3000_is_enough():
    assert player(play(position(at("tripoli", money=3000)), fly("tangier")))["money"] == 0


@pytest.mark.parametrize(
    ("me", "move", "reason"),
    [
        (at("cairo", money=2000), fly("suakin"), "a flight costs 3000 and you have 2000"),
        (at("tangier"), fly("congo"), "flights from Tangier go only to Morocco and Tripoli"),
        (at("tangier"), fly("oslo"), "the board has no place called 'oslo'"),
        (at("egypt"), fly("cairo"), "no flight leaves Egypt"),
        (at("egypt"), SEA, "no sea route leaves Egypt"),
        (at("st_helena"), LAND, "no land route leaves St Helena"),
        (at("land:cairo:egypt:1"), SEA, "between places you must travel on by land"),
        (at("sirte_fork", voyage="rolled"), LAND, "between places you must travel on by sea"),
        (at("cairo"), go("egypt"), "you must say how you travel before you choose where to go"),
    ],
)
def test_an_impossible_departure_is_refused_with_a_reason(me, move, reason):
    assert refusal(position(me), move) == reason


@pytest.mark.parametrize(
    ("way", "move", "reason"),
    [
        (LAND, go("egypt"), "you cannot reach Egypt with 3 steps by land"),
        (SEA, go("suakin"), "you cannot reach Suakin with 3 steps by sea"),
        (SEA, go("egypt"), "you travel by sea, and no sea route leads to Egypt"),
        (LAND, go("land:cairo:egypt:9"), "the board has no spot called 'land:cairo:egypt:9'"),
        (LAND, SEA, "you have 3 steps to go by land: now choose where to go"),
        (LAND, END, "you have 3 steps to go by land: now choose where to go"),
    ],
)
def test_after_the_roll_only_a_spot_in_reach_will_do(way, move, reason):
    assert refusal(play(position(at("cairo")), way, 3), move) == reason


@pytest.mark.parametrize("move", [LAND, SEA, fly("darfur")])
def test_there_is_one_journey_a_turn(move):
    assert refusal(after_travel(position(at("cairo")), SEA, 6, "suakin"), move) == (
        "you have moved already, and cannot travel, fly or work until your next turn"
    )
