"""Reads a request's query string."""

from flask import request
from marshmallow import Schema

from doubloon.games import Json
from doubloon.services.validation import invalid, validated


def read_query(schema: Schema) -> Json:
    """Returns the validated parameters. One without a value counts as left out."""
    given = {name: set(filter(None, values)) for name, values in request.args.lists()}
    if repeated := [name for name, values in given.items() if len(values) > 1]:
        raise invalid({name: ["Must not be given twice."] for name in repeated})
    return validated(schema, {name: values.pop() for name, values in given.items() if values})
