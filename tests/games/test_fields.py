"""The strict fields, and the records and tagged unions that are made of them."""

import pytest
from marshmallow import ValidationError, fields

from doubloon.games.fields import (
    MAX_SAFE_INTEGER,
    Pattern,
    Tagged,
    array,
    boolean,
    choice,
    flattened,
    integer,
    nullable,
    optional,
    record,
    text,
    variant,
)

SHIP = record(
    "TestShip",
    "",
    name=text("", Pattern("^[a-z]+$", error="Must be letters.")),
    masts=optional(integer(), 2),
    armed=optional(boolean()),
    flag=optional(nullable(choice(["red", "black"]))),
    cargo=optional(array(integer())),
)
MOVE = Tagged("TestMove", {"sail": variant("", steps=integer()), "wait": variant("")})


def errors_of(load, value):
    with pytest.raises(ValidationError) as caught:
        load(value)
    return dict(flattened(caught.value.messages))


def test_a_record_fills_in_defaults_and_leaves_out_other_absent_fields():
    assert SHIP.load({"name": "ada"}) == {"name": "ada", "masts": 2}


def test_a_record_loads_its_fields_in_the_order_of_their_declaration():
    sent = {"cargo": [0], "flag": None, "armed": False, "masts": MAX_SAFE_INTEGER, "name": "ada"}
    assert list(SHIP.load(sent).items()) == list(reversed(sent.items()))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("masts", value) for value in (True, "1", 1.0, 2.5, -1, MAX_SAFE_INTEGER + 1, None)),
        *(("armed", value) for value in (0, 1, "true", None)),
        *(("name", value) for value in (1, "", "ada\n", None, ["ada"])),
        *(("flag", value) for value in ("blue", 0, [])),
        *(("cargo", value) for value in (1, "1", {})),
    ],
)
def test_a_value_of_another_type_or_out_of_range_is_refused(field, value):
    assert list(errors_of(SHIP.load, {"name": "ada", field: value})) == [field]


def test_every_error_is_reported_under_its_path():
    assert errors_of(SHIP.load, {"cargo": [0, "1"], "crew": 1}) == {
        "name": ["Missing data for required field."],
        "cargo.1": ["Not a valid integer."],
        "crew": ["Unknown field. Known here: name, masts, armed, flag, cargo."],
    }


@pytest.mark.parametrize("value", [None, 1, "ada", []])
def test_a_record_must_be_an_object(value):
    assert errors_of(SHIP.load, value) == {"": ["Must be an object."]}


@pytest.mark.parametrize("move", [{"type": "sail", "steps": 3}, {"type": "wait"}])
def test_a_tagged_object_loads_with_the_variant_that_its_tag_names(move):
    assert MOVE.deserialize(move) == move


@pytest.mark.parametrize(
    ("move", "errors"),
    [
        ("sail", {"": ['Must be an object with a "type".']}),
        ({}, {"type": ["Must be one of: sail, wait."]}),
        ({"type": ["sail"]}, {"type": ["Must be one of: sail, wait."]}),
        ({"type": "sail"}, {"steps": ["Missing data for required field."]}),
        ({"type": "wait", "steps": 3}, {"steps": ["Unknown field. Known here: type."]}),
    ],
)
def test_a_tagged_object_must_fit_its_variant(move, errors):
    assert errors_of(MOVE.deserialize, move) == errors


def test_a_record_takes_marshmallows_options():
    assert SHIP.load({"armed": True}, partial=True) == {"armed": True}
    assert SHIP.load({"name": "ada"}, partial=True) == {"name": "ada"}
    assert SHIP.load({"name": "ada", "crew": 1}, unknown="exclude") == {"name": "ada", "masts": 2}


@pytest.mark.parametrize(
    ("name", "options"), [("a", {"data_key": "b"}), ("a", {"attribute": "b"}), ("a.b", {})]
)
def test_a_record_cannot_rename_a_field(name, options):
    with pytest.raises(ValueError, match="TestRenamed renames a field"):
        record("TestRenamed", "", **{name: fields.String(**options)})
