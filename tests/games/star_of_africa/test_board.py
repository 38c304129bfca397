from collections import Counter

import pytest

from doubloon.games.star_of_africa.board import NEIGHBOURS, destinations
from tests.games.star_of_africa.positions import (
    BEDOUINS,
    GAME,
    ISLANDS,
    NORTH_PIRATES,
    SOUTH_PIRATES,
    TOKENS,
)

PLACES = {place["id"] for place in GAME.data["places"] if place["kind"] != "junction"}


def routes(by):
    return [route for route in GAME.data["routes"] if route["by"] == by]


def test_the_board_has_the_counted_places_and_routes():
    kinds = Counter(place["kind"] for place in GAME.data["places"])
    assert kinds == {"start": 2, "token": 30, "junction": 10}
    assert [len(routes(by)) for by in ("land", "sea", "air")] == [42, 23, 23]


@pytest.mark.parametrize(("by", "count"), [("land", 111), ("sea", 77)])
def test_the_board_has_the_counted_spots_between_places(by, count):
    spots = {spot for r in routes(by) for spot in (r["from"], *r["dots"], r["to"])}
    assert len(spots - PLACES) == count


def test_the_hazards_are_beside_st_helena_and_two_dots_from_sahara():
    hazards = {
        route["dots"][hazard["step"] - 1]: hazard["kind"]
        for route in GAME.data["routes"]
        for hazard in route["hazards"]
    }
    assert hazards == {BEDOUINS: "bedouins", NORTH_PIRATES: "pirates", SOUTH_PIRATES: "pirates"}


def test_only_two_of_the_four_island_places_have_no_road():
    assert [place["id"] for place in GAME.data["places"] if place["island"]] == ISLANDS
    on_a_road = {route[end] for route in routes("land") for end in ("from", "to")}
    assert PLACES - on_a_road == {"canary_islands", "st_helena"}


def test_the_data_lists_the_tokens_in_the_order_of_the_draw():
    assert [(t["token"], t["count"]) for t in GAME.data["tokens"]] == list(TOKENS.items())


def endings(trail, by, steps):
    """The rule of movement, followed one step at a time."""
    on_place = len(trail) > 1 and trail[-1] in PLACES
    if on_place or not steps:
        yield trail[1:]
    if steps and not (on_place and by == "sea"):
        for spot in set(NEIGHBOURS[by][trail[-1]]) - set(trail):
            yield from endings((*trail, spot), by, steps - 1)


@pytest.mark.parametrize("by", ["land", "sea"])
def test_every_roll_from_every_spot_leads_somewhere_by_a_legal_path(by):
    for origin in NEIGHBOURS[by]:
        for die in range(1, 7):
            paths = set(endings((origin,), by, die))
            found = destinations(origin, by, die)
            assert paths, (origin, die)
            assert set(found) == {path[-1] for path in paths}, (origin, die)
            assert set(found.values()) <= paths, (origin, die)
