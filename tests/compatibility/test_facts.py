"""The compatibility check fails on each kind of breaking change, and lets additions through."""

import copy
from functools import cache, reduce
from operator import getitem

import click
import pytest

from tests.compatibility.api_facts import api_facts
from tests.compatibility.cli_facts import cli_facts
from tests.compatibility.promises import description
from tests.compatibility.python_facts import python_facts

GONE = object()
MOVES = ("paths", "/v1/matches/{id}/moves", "post")
SCHEMAS = ("components", "schemas")
GAMES = ("paths", "/v1/games", "get")
NONCE = (*SCHEMAS, "NewMove", "properties", "nonce")
PAGE = {"in": "query", "name": "page", "schema": {"type": "integer"}}
released = cache(description)


@pytest.mark.parametrize(
    ("place", "value", "breaks"),
    [
        (("paths", "/v1/games"), GONE, True),
        ((*MOVES, "parameters", 1), GONE, True),
        ((*MOVES, "responses", "409"), GONE, True),
        ((*MOVES, "responses", "409", "content", "application/problem+json", "examples"), {}, True),
        ((*MOVES, "security", 0), GONE, True),
        ((*GAMES, "security"), [{"playerKey": []}], True),
        ((*GAMES, "parameters"), [{**PAGE, "required": True}], True),
        ((*SCHEMAS, "VigoMatch", "properties", "hash"), GONE, True),
        ((*SCHEMAS, "Problem", "properties", "title"), GONE, True),
        ((*SCHEMAS, "VigoMatch", "properties", "seq", "type"), "string", True),
        ((*SCHEMAS, "VigoMatch", "required", 0), GONE, True),
        ((*SCHEMAS, "NewMatch", "oneOf", 0), GONE, True),
        ((*SCHEMAS, "NewTicket", "properties", "game", "enum", 0), GONE, True),
        ((*SCHEMAS, "DeepSeaOptions", "properties", "must_carry_to_turn", "x-default"), True, True),
        ((*SCHEMAS, "SharedMovePlace", "dependentSchemas", "type", "anyOf", 0), GONE, True),
        ((*SCHEMAS, "NewMove", "required"), ["move", "seq"], True),
        ((*SCHEMAS, "DeepSeaMove", "oneOf", 0), GONE, True),
        ((*NONCE, "minLength"), 8, True),
        ((*NONCE, "enum"), ["a"], True),
        ((*NONCE, "description"), "In other words.", False),
        (("paths", "/v1/new"), {"get": {"responses": {}}}, False),
        ((*GAMES, "parameters"), [PAGE], False),
        ((*SCHEMAS, "NewMove", "properties", "comment"), {"type": "string"}, False),
        ((*SCHEMAS, "Games", "required"), ["games", "total"], False),
    ],
)
def test_a_change_to_the_api(place, value, breaks):
    changed = copy.deepcopy(released())
    parent = reduce(getitem, place[:-1], changed)
    if value is GONE:
        del parent[place[-1]]
    else:
        parent[place[-1]] = value
    assert bool(set(api_facts(released())) - set(api_facts(changed))) == breaks


def command(*more, flag="--port", **changes):
    port = {"type": click.IntRange(0, 9), "default": 0, "envvar": "PORT", **changes}
    return click.Group(commands=[click.Command("go", params=[click.Option([flag], **port), *more])])


@pytest.mark.parametrize(
    ("changed", "breaks"),
    [
        (click.Group(), True),
        (command(flag="--gate"), True),
        (command(default=1), True),
        (command(envvar=None), True),
        (command(type=click.IntRange(0, 8)), True),
        (command(click.Argument(["file"])), True),
        (command(click.Option(["--key"], required=True)), True),
        (command(click.Option(["--key"])), False),
        (command(help="In other words."), False),
    ],
)
def test_a_change_to_the_command_line(changed, breaks):
    assert bool(set(cli_facts(command())) - set(cli_facts(changed))) == breaks


class Table:
    def __init__(self):
        self.seats, self.game = 2, "vigo"

    def deal(self, cards): ...


class WithoutSeats:
    def __init__(self):
        self.game = "vigo"

    deal = Table.deal


class WithMore(Table):
    def shuffle(self): ...


@pytest.mark.parametrize(
    ("before", "after", "breaks"),
    [
        (lambda a, b=1: 0, lambda a: 0, True),
        (lambda a, b=1: 0, lambda a, c=1: 0, True),
        (lambda a, b=1: 0, lambda a, b=2: 0, True),
        (lambda a, b=1: 0, lambda a, *, b=1: 0, True),
        (lambda a, b=1: 0, lambda a, c=0, b=1: 0, True),
        (lambda a, b=1: 0, lambda a, b=1, *, c: 0, True),
        (lambda a, b=1: 0, lambda a, b=1, c=0: 0, False),
        (Table, WithoutSeats, True),
        (Table, WithMore, False),
        (type("Fault", (ValueError,), {}), type("Fault", (Exception,), {}), True),
    ],
)
def test_a_change_to_a_python_name(before, after, breaks):
    old, new = (set(python_facts([("name", it)])) for it in (before, after))
    assert bool(old - new) == breaks
