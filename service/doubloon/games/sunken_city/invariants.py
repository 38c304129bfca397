"""The invariants that tests check in every position."""

from collections.abc import Collection, Sequence
from itertools import combinations

from doubloon.games.sunken_city.lake import BIT, CENTRE, HOUSE_NUMBERS, HOUSE_SITES, SURROUNDINGS
from doubloon.games.sunken_city.moves import legal_moves
from doubloon.games.sunken_city.state import CARDS, TOKENS, TREASURES, State

# The most rounds in a match, by the number of seats. docs/games/sunken-city.md derives these.
MAX_ROUNDS = {2: 48, 3: 36, 4: 30}
# The most legal moves in any position: the places for a street on an empty lake.
MAX_LEGAL_MOVES = 70


def invariants(state: State) -> dict[str, bool]:
    adventurers, piles, budget = state.adventurers, state.piles, state.budget
    houses = [piece for piece in state.pieces if piece.number]
    streets = [piece for piece in state.pieces if piece.dir]
    tokens = [state.supply_tokens, *(adventurer.tokens for adventurer in adventurers)]
    return {
        "every street is on the lake or on a pile": (
            len(streets) + sum(piles) == sum(state.setup.piles) and min(piles) >= 0
        ),
        "no house stands twice": _is_distinct_subset(
            [house.number for house in houses], HOUSE_NUMBERS
        ),
        "there are 8 tokens": sum(tokens) == TOKENS and min(tokens) >= 0,
        "each treasure is hidden, carried or saved": all(
            _is_distinct_subset(adventurer.carried + adventurer.saved, TREASURES)
            for adventurer in adventurers
        ),
        "nobody in a village carries anything": not any(
            adventurer.carried for adventurer in adventurers if adventurer.on is None
        ),
        "every hand holds some of the six cards": all(
            adventurer.hand and _is_distinct_subset(adventurer.hand, CARDS)
            for adventurer in adventurers
        ),
        # Adding areas that overlap causes a carry, which leaves fewer bits set.
        "pieces never overlap": (
            state.covered == sum(piece.area for piece in state.pieces)
            and state.covered.bit_count() == len(houses) + 2 * len(streets)
        ),
        "no street covers the centre": not any(street.area & BIT[CENTRE] for street in streets),
        "no house stands on a light cell": all(house.cell in HOUSE_SITES for house in houses),
        "no two houses are neighbours": not any(
            one.area & SURROUNDINGS[other.cell] for one, other in combinations(houses, 2)
        ),
        "no seated village is walled in": all(
            state.covered & BIT[village.corner] or village.approaches & ~state.covered
            for village in state.setup.villages
        ),
        "every adventurer is at home or on a piece": all(
            adventurer.on is None or adventurer.on in state.pieces for adventurer in adventurers
        ),
        "the ghost is on the lake": state.ghost in BIT,
        "the piles above the discard pile are as they were set up": (
            piles[state.discard_pile :] == state.setup.piles[state.discard_pile :]
        ),
        "nothing is overspent": min(budget.raises, budget.steps, budget.ghost_steps) >= 0,
        "the mover has 1 to 70 legal moves": (
            state.turn is None or 1 <= len(legal_moves(state)) <= MAX_LEGAL_MOVES
        ),
        "the round is within its bound": state.round <= MAX_ROUNDS[len(adventurers)],
    }


def _is_distinct_subset(numbers: Sequence[int | None], whole: Collection[int]) -> bool:
    return len(set(numbers)) == len(numbers) and set(numbers) <= set(whole)
