"""Swiss pairing: the best-placed entrant meets the best-placed ones that they have not met.

A pairing is the first, in the order of the standings, of those with the fewest repeats. That is one
pairing whichever algorithm finds it, so an audit gets the same with any version of the library.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from doubloon.tournaments.standings import Tally

# For tables of three or more, the search for a round without repeats gives up after trying to seat
# somebody this often. An audit repeats the search, so this is a part of the log's format.
MAX_SEARCH_STEPS = 200_000
# In a field of pairs with an odd size, whoever is paired with this has the bye.
_BYE = ""

Table = tuple[str, ...]
Meetings = Callable[[str, str], int]


class Round(NamedTuple):
    tables: list[Table]
    byes: list[str]


def pair(ranked: Sequence[str], tallies: Mapping[str, Tally], seats: int) -> Round:
    """`ranked` has the entrants who are still in, best first."""
    if seats == 2:
        return _pair_in_twos(ranked, tallies)

    def meetings(one: str, other: str) -> int:
        return tallies[one].met[other]

    worst_first = ranked[::-1]
    byes = sorted(worst_first, key=lambda it: tallies[it].byes)[: len(ranked) % seats]
    seated = [it for it in ranked if it not in byes]
    tables = _search(seated, seats, meetings) or _seat_greedily(seated, seats, meetings)
    return Round(tables, byes)


def _pair_in_twos(ranked: Sequence[str], tallies: Mapping[str, Tally]) -> Round:
    fewest_byes = min(tallies[it].byes for it in ranked)
    # An unfair bye is worse than any number of repeats.
    bye_cost = 1 + sum(tallies[it].matches for it in ranked)

    def repeats(one: str, other: str) -> int:
        if other == _BYE:
            return (tallies[one].byes - fewest_byes) * bye_cost
        return tallies[one].met[other]

    left = [*ranked, *[_BYE] * (len(ranked) % 2)]
    had_a_bye = sum(tallies[it].byes > fewest_byes for it in ranked)
    most_barred = max(had_a_bye, *(len(tallies[it].met) + 1 for it in ranked))
    pairs: list[Table] = []
    # While everybody may meet half of those who are left, they can all be paired (Dirac's theorem).
    # So only the last few need the matching algorithm, whose time is cubic.
    while len(left) >= 2 * most_barred + 4:
        first = left.pop(0)
        second = next(it for it in left if not repeats(first, it))
        left.remove(second)
        pairs.append((first, second))
    pairs += _match(left, repeats)
    return Round([it for it in pairs if _BYE not in it], [it[0] for it in pairs if _BYE in it])


def _match(players: Sequence[str], repeats: Meetings) -> list[Table]:
    # Importing it takes 0.1 s and 20 MB, which only a process that pairs should pay.
    import networkx

    size, graph = len(players), networkx.Graph()
    for one, other in combinations(range(size), 2):
        # As digits of one number: the repeats, then the first player's partner, and so on.
        cost = repeats(players[one], players[other]) * size**size + other * size ** (size - 1 - one)
        graph.add_edge(one, other, weight=cost)
    matched = sorted(map(sorted, networkx.min_weight_matching(graph)))
    return [(players[one], players[other]) for one, other in matched]


def _search(players: Sequence[str], seats: int, meetings: Meetings) -> list[Table] | None:
    """The first round without a repeat, by backtracking. None if it finds none."""
    steps = 0

    def completions(table: Table, candidates: Sequence[str], start: int) -> Iterator[Table]:
        nonlocal steps
        if len(table) == seats:
            yield table
            return
        for index in range(start, len(candidates)):
            if (steps := steps + 1) > MAX_SEARCH_STEPS:
                return
            if not any(meetings(it, candidates[index]) for it in table):
                yield from completions((*table, candidates[index]), candidates, index + 1)

    tables: list[Table] = []
    stack = [(players, completions((players[0],), players, 1))]
    while stack:
        left, options = stack[-1]
        del tables[len(stack) - 1 :]
        if table := next(options, None):
            tables.append(table)
            if not (left := [it for it in left if it not in table]):
                return tables
            stack.append((left, completions((left[0],), left, 1)))
        else:
            stack.pop()
    return None


def _seat_greedily(players: Sequence[str], seats: int, meetings: Meetings) -> list[Table]:
    """Gives each seat to the best-placed of those who have met its table least."""
    left, tables = [*players], []
    while left:
        table = [left.pop(0)]
        while len(table) < seats:
            met = [sum(meetings(seated, it) for seated in table) for it in left]
            table.append(left.pop(met.index(min(met))))
        tables.append(tuple(table))
    return tables
