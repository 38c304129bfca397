"""An entry reads the same whether or not it has a line to itself."""

import pytest

from doubloon.logfiles.strict_json import decode_entry


def outcome(text):
    try:
        return repr(decode_entry(text, 1))
    except ValueError as error:
        return type(error).__name__


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ('{"a":[1,true,null,"é"]}', "({'a': [1, True, None, 'é']}, 24)"),
        ('{"a":1,"a":1}', "RepeatedKeyError"),
        ('{"a":{"b":1,"\\u0062":2}}', "RepeatedKeyError"),
        ("[1e999]", "InvalidNumberError"),
        ("[NaN]", "InvalidNumberError"),
        ("[18446744073709551616]", "([18446744073709551616], 23)"),
        ("[-0,1.0]", "([0, 1], 9)"),
        ("[10.0,-1.0,1.05]", "([10, -1, 1.05], 17)"),
        ("[1.000,1e0,1.0e0,1.00000000000000000001]", "([1, 1.0, 1.0, 1.0], 41)"),
        ('"\ud800"', "('\\ud800', 4)"),
        ("{}{}", "({}, 3)"),
        ("[1,]", "JSONDecodeError"),
    ],
    ids=ascii,
)
def test_a_value_reads_the_same_with_or_without_a_newline(value, expected):
    assert outcome(f" {value}\n") == outcome(f" {value}") == expected
