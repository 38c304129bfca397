"""Encodes the caller's values as JSON, numpy's numbers and arrays included."""

import json
from typing import Any, TypeVar, cast

T = TypeVar("T")


def _to_builtin(value: Any) -> Any:
    # The scalars and arrays of numpy, and the tensors of PyTorch and JAX, all have this method.
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"A value of type {type(value).__name__} cannot be sent as JSON.")


to_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_to_builtin).encode


def plain(value: T) -> T:
    """A copy of the value as the server would read it, made of Python's own types."""
    return cast(T, json.loads(to_json(value)))
