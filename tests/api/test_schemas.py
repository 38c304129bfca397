"""A record loads data exactly as a plain marshmallow schema with the same fields does."""

import copy
import random

from marshmallow import Schema, ValidationError, fields

from doubloon.api.schemas import players, queries, queue, requests, socket
from doubloon.games import current_games
from doubloon.games.fields import MAX_SAFE_INTEGER, Tagged, array, integer, nested, record
from doubloon.matches.command_schemas import LOGGED_COMMAND

VALUES = [
    *(None, True, False, 0, 1, 3, 30, -1, 1.0, 2.5, MAX_SAFE_INTEGER, MAX_SAFE_INTEGER + 1),
    *("", "1", "true", "ada", " ada ", "ada\n", "é", "0" * 16, "a" * 32, "f" * 64, "x" * 300),
    *([], [1], [1, "1"], {}, {"x": 1}),
]
UNUSUAL = record(
    "Unusual",
    "",
    doubled=fields.Integer(post_load=lambda number: 2 * number),
    fresh=fields.List(integer(), load_default=list),
    hidden=fields.String(dump_only=True),
    points=array(nested(record("Point", "", x=integer()))),
)


def records():
    shapes = [UNUSUAL, LOGGED_COMMAND]
    for module in (players, queries, queue, requests, socket):
        shapes += vars(module).values()
    for game in current_games().values():
        shapes += [game.schemas.options, game.schemas.move, game.schemas.event]
    found = [it for it in shapes if isinstance(it, Schema)]
    found += [
        it for tagged in shapes if isinstance(tagged, Tagged) for it in tagged.variants.values()
    ]
    return {type(it).__name__: it for it in found}.values()


def likely_value(field, rng):
    """Mostly a value that `field` accepts, so that whole records are often valid."""
    if rng.random() < 0.1:
        return rng.choice(VALUES)
    if isinstance(field, Tagged):
        return likely_object(rng.choice(list(field.variants.values())), rng)
    if isinstance(field, fields.Nested):
        return likely_object(field.schema, rng)
    if isinstance(field, fields.List):
        return [likely_value(field.inner, rng) for _ in range(rng.randrange(3))]
    values = [*VALUES, *(it for check in field.validators for it in getattr(check, "choices", ()))]
    rng.shuffle(values)
    return next((it for it in values if outcome(field.deserialize, it)[0]), None)


def likely_object(schema, rng):
    members = [
        (name, likely_value(field, rng))
        for name, field in schema.fields.items()
        if rng.random() < (0.95 if field.required else 0.5)
    ]
    if rng.random() < 0.1:
        members.append(("unknown", rng.choice(VALUES)))
    rng.shuffle(members)
    return dict(members)


def outcome(load, data):
    """`repr` tells 1 from 1.0 and True, and shows the order of keys."""
    try:
        return True, repr(load(data))
    except ValidationError as error:
        return False, error.messages


def test_every_record_loads_and_refuses_as_marshmallow_does(monkeypatch):
    rng = random.Random(1)
    cases = [(it, likely_object(it, rng)) for it in records() for _ in range(40)]
    cases += [(UNUSUAL, value) for value in VALUES]
    sent = copy.deepcopy([data for _, data in cases])
    ours = [outcome(schema.load, data) for schema, data in cases]
    assert [data for _, data in cases] == sent

    monkeypatch.delattr(type(UNUSUAL).__base__, "load")
    assert type(UNUSUAL).load is Schema.load
    assert ours == [outcome(schema.load, data) for schema, data in cases]
    assert 2000 < sum(valid for valid, _ in ours) < len(ours) - 2000
