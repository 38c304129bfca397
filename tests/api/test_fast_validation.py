"""Each short cut in reading a request gives what the long way gives."""

import json
from random import Random

import pytest
from marshmallow import Schema, ValidationError

from doubloon.api import bodies
from doubloon.api.schemas import queries, requests
from doubloon.api.validation import read_query
from doubloon.games import current_games
from doubloon.games.fields import Tagged, _Record
from doubloon.logfiles.strict_json import MAX_DEPTH, plain_object
from doubloon.matches.command_schemas import LOGGED_COMMAND
from doubloon.matches.refusals import RefusedError
from tests.support.client import AI, DOWN, GUEST

SCHEMAS = [
    *(it for it in (vars(queries) | vars(requests)).values() if isinstance(it, Schema)),
    *LOGGED_COMMAND.variants.values(),
    *(game.schemas.options for game in current_games().values()),
    *(it for game in current_games().values() for it in game.schemas.move.variants.values()),
]
VALUES = [None, True, False, 0, 1, -1, 3, 1.0, 2.5, 2**53, "", "1", " a ", "x" * 64, "é\n", b"up"]
VALUES += [[], [GUEST, AI], [GUEST, {"kind": "ai", "level": 1}], {}, DOWN]
SCALARS = ["0", "-0", "1", "1.0", "1e2", "1E400", "0.1", "01", "NaN", "true", "null", '""', '"a b"']
SCALARS += [str(2**63), str(2**64), str(-(2**63) - 1), str(10**30), "9" * 5000, '"é"', '"{["']
SCALARS += [r'"\u00e9"', r'"\ud800"', r'"\ud83e\udd88"', '"\ud800"', r'"\n"', '"\t"', '"\x7f"']
KEYS = ['"a"', '"b"', '"a b"', '"ab"', '"a "', r'"\u0061"', r'"\udc00"']


def outcome(act, *arguments):
    """As text, which tells 1 from true and 1.0, and shows the order of keys."""
    try:
        return repr(act(*arguments))
    except ValidationError as error:
        return "refused", error.messages
    except RefusedError as error:
        return "refused", error.code, error.detail, error.facts


def some_object(rng, schema):
    sent = {"extra": 1} if rng.random() < 0.1 else {}
    for name, field in rng.sample(list(schema.fields.items()), len(schema.fields)):
        choices = [it for check in field.validators for it in getattr(check, "choices", ())]
        fitting = [it for it in VALUES + choices if outcome(field.deserialize, it)[0] != "refused"]
        if rng.random() < 0.9:
            sent[name] = rng.choice(fitting if fitting and rng.random() < 0.8 else VALUES)
    return sent


def test_a_record_loads_as_a_plain_schema_does(monkeypatch):
    rng = Random(1)
    cases = [(schema, some_object(rng, schema)) for schema in SCHEMAS for _ in range(40)]
    cases += [(requests.EMPTY, value) for value in VALUES]
    fast = [outcome(schema.load, sent) for schema, sent in cases]
    monkeypatch.delattr(_Record, "load")
    monkeypatch.delattr(Tagged, "deserialize")
    assert fast == [outcome(schema.load, sent) for schema, sent in cases]
    assert 0.2 < sum(isinstance(it, str) for it in fast) / len(fast) < 0.8


def test_a_record_heeds_the_options_of_load():
    assert requests.NEW_MOVE.load({"seq": 1}, partial=True) == {"seq": 1}
    with pytest.raises(ValidationError):
        requests.EMPTY.load({}, many=True)


def some_json(rng, depth=0):
    blank = rng.choice(["", "", "", " ", "\r\n\t", "\f"])
    if depth and (depth > 2 or rng.random() < 0.7):
        return blank + rng.choice(SCALARS)
    members = [some_json(rng, depth + 1) for _ in range(rng.randrange(3))]
    if rng.random() < 0.2:
        return f"[{','.join(members)}]"
    return "{" + ",".join(f"{rng.choice(KEYS)}:{it}" for it in members) + "}" + blank


def test_a_body_reads_the_same_without_orjson(monkeypatch):
    def read(content):
        value = bodies.parse(content)
        bodies.check_json(value)
        return value

    rng, encodings = Random(2), ["utf-8"] * 9 + ["utf-8-sig", "utf-16", "utf-16-le"]
    sent = [some_json(rng).encode(rng.choice(encodings), "surrogatepass") for _ in range(5000)]
    depths = [*range(MAX_DEPTH - 2, MAX_DEPTH + 2), 254, 255, 256, 1030]
    sent += [b'{"a":%s}' % (b"[" * depth + b"]" * depth) for depth in depths]
    fast = [outcome(read, content) for content in sent]
    monkeypatch.setattr(bodies, "plain_object", lambda _: None)
    monkeypatch.setattr(bodies, "surely_sound", lambda _: False)
    assert fast == [outcome(read, content) for content in sent]
    assert sum(bool(plain_object(content)) for content in sent) > 200


@pytest.mark.parametrize("style", [{}, {"separators": (",", ":")}, {"indent": 2}])
def test_the_usual_ways_to_write_a_move_take_the_short_cut(style):
    body = {"move": DOWN, "seq": 3, "nonce": "a b"}
    assert plain_object(json.dumps(body, **style).encode()) == body


def test_a_remembered_query_is_its_schemas_own_and_cannot_be_changed(app):
    for _ in range(2):
        with app.test_request_context("/?text=1"):
            assert read_query(queries.TEXT) == {"text": True}
            assert read_query(queries.MOVE).pop("wait") == 0
        with app.test_request_context("/?text=0"):
            assert read_query(queries.TEXT) == {"text": False}
