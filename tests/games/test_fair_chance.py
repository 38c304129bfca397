"""Dice and lazily drawn tiles have the odds of real dice and of a real shuffle.

The real rules run on the real chance, and the tests count what the events say. The components are
copied from the manual. Secrets are seeded, so every run sees the same samples.
"""

from collections import Counter
from functools import cache, reduce
from itertools import chain, count, product
from math import comb, erfc, exp, lgamma, log, sqrt
from random import Random

import pytest

from doubloon.games.vigo.tiles import Tile
from doubloon.matches.chance import CommittedChance, secret_from_seed
from tests.games.deep_sea import positions as deep_sea
from tests.games.star_of_africa import positions as africa
from tests.games.sunken_city import positions as sunken_city
from tests.games.vigo import positions as vigo

# A test fails if its sample's p-value is below this.
SIGNIFICANCE = 1e-4
ROLLS = 12_000
SHUFFLES = 800

DIE = [1, 2, 3, 4, 5, 6]
DEEP_SEA_DIE = [1, 1, 2, 2, 3, 3]
SUNKEN_CITY_DICE = {2: [1, 2, 2, 3, 3, 4], 3: [0, 1, 2, 2, 3, 3], 4: [0, 1, 1, 2, 2, 3]}
DEEP_SEA_CHIPS = {
    1: [0, 0, 1, 1, 2, 2, 3, 3],
    2: [4, 4, 5, 5, 6, 6, 7, 7],
    3: [8, 8, 9, 9, 10, 10, 11, 11],
    4: [12, 12, 13, 13, 14, 14, 15, 15],
}
COLOURS = ["red", "blue", "green", "yellow", "white", "purple"]
VIGO_TILES = [
    *["pirate", "dolphin", "wave", "sailboat"] * 6,
    *[f"{colour}_key" for colour in COLOURS],
    *[f"{colour}_lock" for colour in COLOURS],
    *[f"{colour}_piece" for colour in COLOURS] * 5,
    *["empty", "crown", "necklace", "diamond", "ring", "coin", "goblet"] * 6,
]
AFRICA_TOKENS = [
    *Counter(diamond=1, ruby=2, emerald=3, topaz=4, robber=3, visa=5, blank=12).elements()
]


def chi_squared_tail(statistic, freedom):
    """The probability that chi-squared with `freedom` degrees of freedom is `statistic` or more."""
    half = statistic / 2
    if not half:
        return 1
    powers = (n / 2 for n in range(freedom % 2, freedom, 2))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return series + (erfc(sqrt(half)) if freedom % 2 else 0)


def p_value(sample, odds):
    """Pearson's test. `odds` lists equally likely outcomes, or maps outcomes to weights."""
    seen, weights = Counter(sample), Counter(odds)
    if seen.keys() - weights.keys():
        return 0
    scale = seen.total() / weights.total()
    expected = {outcome: weight * scale for outcome, weight in weights.items()}
    assert min(expected.values()) >= 5, "too small a sample for chi-squared"
    statistic = sum((seen[outcome] - mean) ** 2 / mean for outcome, mean in expected.items())
    return chi_squared_tail(statistic, len(expected) - 1)


def entry_chances(seed, chance=CommittedChance):
    """Yields a Chance for each entry of one match."""
    secret = secret_from_seed(seed)
    return (chance(secret, seq, "") for seq in count(1))


def sample_events(game, state, move, kind, times=ROLLS, chance=CommittedChance):
    """Makes a move many times and yields its events of one `kind`. The secret changes every 100."""
    seats = len(game.scores(state))
    for match in range(times // 100):
        chances = entry_chances(f"{game.id}-{seats}-{move['type']}-{match}", chance)
        for _ in range(100):
            events = game.decide(state, state.turn, move, next(chances))
            yield [event for event in events if event["type"] == kind]


def africa_rolls(state, move, chance=CommittedChance):
    samples = sample_events(africa.GAME, state, move, "die_rolled", chance=chance)
    return [tuple(event["die"] for event in events) for events in samples]


def test_deep_seas_two_dice_are_fair_and_independent():
    state = deep_sea.position(deep_sea.diver(), deep_sea.diver())
    samples = sample_events(deep_sea.GAME, state, deep_sea.DOWN, "dice_rolled")
    rolls = [tuple(event["dice"]) for (event,) in samples]
    assert p_value(rolls, product(DEEP_SEA_DIE, repeat=2)) > SIGNIFICANCE


@pytest.mark.parametrize(("seats", "faces"), SUNKEN_CITY_DICE.items())
def test_sunken_citys_die_is_fair(seats, faces):
    state = sunken_city.position(seats=seats)
    samples = sample_events(sunken_city.GAME, state, sunken_city.WAKE, "die_rolled")
    assert p_value([event["face"] for (event,) in samples], faces) > SIGNIFICANCE


def test_star_of_africas_die_is_fair():
    rolls = africa_rolls(africa.position(africa.at("cairo")), africa.LAND)
    assert p_value(rolls, product(DIE)) > SIGNIFICANCE


def test_a_robbers_die_and_the_victims_are_fair_and_independent():
    both = [africa.at("tunis")] * 2
    state = africa.position(*both, options={"robbing": True}, phase="arrival")
    rolls = africa_rolls(state, africa.rob(1, "money"))
    assert p_value(rolls, product(DIE, repeat=2)) > SIGNIFICANCE


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_every_seat_is_as_likely_to_start_star_of_africa(seats):
    game, move = africa.GAME, africa.start("cairo")
    state = game.setup(seats, game.schemas.options.load({}))
    state = reduce(africa.play, [move] * (seats - 1), state)
    samples = sample_events(game, state, move, "first_player_drawn", times=ROLLS // 3)
    assert p_value([event["seat"] for (event,) in samples], range(seats)) > SIGNIFICANCE


def deep_sea_chips(chances):
    """Four divers each bring two chips of every level aboard."""
    game, chips = deep_sea.GAME, []
    state = deep_sea.position(*[deep_sea.diver()] * 4)
    laden = deep_sea.diver(1, (1, 2, 3, 4) * 2, direction="up")
    for seat in range(4):
        state = state._replace(divers=(*state.divers[:seat], laden, *state.divers[seat + 1 :]))
        events = game.decide(state, seat, deep_sea.UP, next(chances))
        state = reduce(game.evolve, events, state)
        chips += [chip for event in events for chip in event.get("chips", [])]
    return chips


def vigo_tiles(chances):
    """Two ships are placed and one sails. Then extra waves, given to seat 0, turn every row."""
    game, kinds = vigo.VIGO, {}
    state = game.setup(2, {})
    opening = [vigo.place(0, 0), vigo.place(11, 8), vigo.sail("east", 6)]
    for move in (*opening, *(vigo.wave(row=row) for row in range(9))):
        if move["type"] == "wave":
            mover = state.players[0]._replace(held=(Tile(0, "wave"),))
            players = (mover, state.players[1])
            state = state._replace(
                players=players, turn=0, phase="sail", event_played=False, just_taken=None
            )
        events = game.decide(state, state.turn, move, next(chances))
        state = reduce(game.evolve, events, state)
        for event in events:
            tiles = [event["tile"]] if event["type"] == "tile_taken" else event.get("tiles", [])
            kinds.update({tile["id"]: tile["kind"] for tile in tiles})
    return list(kinds.values())


def africa_tokens(chances):
    """Seat 0 is put on each place in turn, and buys its token."""
    game, tokens = africa.GAME, []
    state = game.setup(2, game.schemas.options.load({}))._replace(phase="action")
    buyer, rival = state.players
    for place in state.face_down:
        state = state._replace(players=(buyer._replace(spot=place), rival))
        events = game.decide(state, 0, africa.BUY, next(chances))
        (turned,) = [event for event in events if event["type"] == "token_turned"]
        state = game.evolve(state, turned)
        tokens.append(turned["token"])
    return tokens


@cache
def shuffles(reveal):
    return [reveal(entry_chances(f"{reveal.__name__}-{match}")) for match in range(SHUFFLES)]


def chip_orders(level):
    return [
        [chip["value"] for chip in chips if chip["level"] == level]
        for chips in shuffles(deep_sea_chips)
    ]


PRINTED = {
    **{f"deep-sea-level-{level}": values for level, values in DEEP_SEA_CHIPS.items()},
    "vigo": VIGO_TILES,
    "star-of-africa": AFRICA_TOKENS,
}


@pytest.fixture(params=PRINTED)
def printed(request):
    return PRINTED[request.param]


@pytest.fixture
def orders(printed):
    """For each match, the order in which the rules revealed all of `printed`."""
    for level, values in DEEP_SEA_CHIPS.items():
        if printed is values:
            return chip_orders(level)
    return shuffles(vigo_tiles if printed is VIGO_TILES else africa_tokens)


def p_value_of_the_halves(orders, printed):
    """Tests that the count of marked items in an order's first half is hypergeometric."""
    half = len(printed) // 2
    marked = set(sorted(printed)[:half])
    good = sum(item in marked for item in printed)
    ways = {n: comb(good, n) * comb(len(printed) - good, half - n) for n in range(half + 1)}
    usual = [n for n in ways if ways[n] >= comb(len(printed), half) / 100]

    def pooled(n):
        return min(max(n, usual[0]), usual[-1])

    odds = Counter()
    for n, weight in ways.items():
        odds[pooled(n)] += weight
    return p_value([pooled(sum(item in marked for item in o[:half])) for o in orders], odds)


def p_value_of_the_steps(orders, printed):
    """Tests that each draw is uniform over what is left, and independent of the draw before.

    A draw's index among the sorted remaining items, at a random point within its copies, is scaled
    to between 0 and 1. That makes draws from pools of different sizes comparable.
    """
    rng, pairs = Random(0), []
    for order in orders:
        left, sixths = sorted(printed), []
        for item in order:
            if item not in left:
                return 0
            place = left.index(item) + rng.random() * left.count(item)
            sixths.append(int(6 * place / len(left)))
            left.remove(item)
        pairs += zip(sixths[::2], sixths[1::2], strict=True)
    singly = p_value(chain.from_iterable(pairs), range(6))
    return min(singly, p_value(pairs, product(range(6), repeat=2)))


def test_drawing_everything_gives_exactly_the_printed_set(orders, printed):
    assert {tuple(sorted(order)) for order in orders} == {tuple(sorted(printed))}


@pytest.mark.parametrize("part", [0, 0.5, 1], ids=["first", "middle", "last"])
def test_any_position_in_the_order_has_the_printed_odds(orders, printed, part):
    position = round(part * (len(printed) - 1))
    assert p_value([order[position] for order in orders], printed) > SIGNIFICANCE


def test_draws_depend_on_earlier_ones_as_they_do_without_replacement(orders, printed):
    assert p_value_of_the_halves(orders, printed) > SIGNIFICANCE
    assert p_value_of_the_steps(orders, printed) > SIGNIFICANCE


@pytest.mark.parametrize("k", [2, 3, 6, 7, 30, 108])
def test_a_raw_draw_is_uniform(k):
    draws = [next(entry_chances(f"raw-{k}-{match}")).draw(k) for match in range(ROLLS)]
    assert p_value(draws, range(k)) > SIGNIFICANCE


@pytest.mark.parametrize(
    "neighbour",
    [
        pytest.param(lambda first, secret: first, id="n"),
        pytest.param(lambda first, secret: CommittedChance(secret, 2, "a"), id="seq"),
        pytest.param(lambda first, secret: CommittedChance(secret, 1, "b"), id="nonce"),
    ],
)
def test_raw_draws_that_differ_in_one_input_are_independent(neighbour):
    pairs = []
    for match in range(ROLLS):
        secret = secret_from_seed(f"pair-{match}")
        first = CommittedChance(secret, 1, "a")
        pairs.append((first.draw(6), neighbour(first, secret).draw(6)))
    assert p_value(pairs, product(range(6), repeat=2)) > SIGNIFICANCE


class SlightlyLoaded(CommittedChance):
    """A die that shows 6 in 19.4% of rolls, not 16.7%."""

    def draw(self, k):
        return super().draw(k) if super().draw(30) else k - 1


def test_the_check_refuses_a_slightly_loaded_die():
    rolls = africa_rolls(africa.position(africa.at("cairo")), africa.LAND, SlightlyLoaded)
    assert 0 < p_value(rolls, product(DIE)) < SIGNIFICANCE


def test_the_checks_refuse_drawing_with_replacement(printed):
    rng = Random(0)
    orders = [rng.choices(printed, k=len(printed)) for _ in range(SHUFFLES)]
    assert p_value_of_the_halves(orders, printed) < SIGNIFICANCE
    assert p_value_of_the_steps(orders, printed) < SIGNIFICANCE


def test_the_check_refuses_a_shuffle_that_never_leaves_a_token_in_place():
    rng, orders = Random(0), [sorted(AFRICA_TOKENS) for _ in range(SHUFFLES)]
    for order, last in product(orders, range(len(AFRICA_TOKENS) - 1, 0, -1)):
        other = rng.randrange(last)
        order[last], order[other] = order[other], order[last]
    assert 0 < p_value_of_the_steps(orders, AFRICA_TOKENS) < SIGNIFICANCE


@pytest.mark.parametrize(
    ("statistic", "freedom", "tabled"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (20.515, 5, 0.001), (149.449, 100, 0.001)],
)
def test_the_tail_agrees_with_the_table_of_chi_squared(statistic, freedom, tabled):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(tabled, rel=1e-3)
