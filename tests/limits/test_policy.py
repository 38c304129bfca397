"""The access key as an operator writes it."""

import pytest

from doubloon.limits.policy import parse_access_key


def test_a_key_that_no_header_could_carry_is_refused():
    assert parse_access_key(f" {'k' * 256}\r\n") == "k" * 256
    for key in ("", "two words", "clé", "k" * 257):
        with pytest.raises(ValueError, match="1 to 256 ASCII"):
            parse_access_key(key)
