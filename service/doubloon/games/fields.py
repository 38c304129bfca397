"""Strict marshmallow fields, and a short way to declare schemas with them.

marshmallow's own fields are lenient ("3" is an integer, "yes" a boolean), which would let two
spellings of one move into a log.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from marshmallow import Schema, ValidationError, fields, missing, validate

MAX_SAFE_INTEGER = 2**53 - 1

Field = fields.Field[Any]


class _Boolean(fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


_NATIVE_TYPES: dict[type, type] = {fields.String: str, fields.Integer: int, _Boolean: bool}


class Pattern(validate.Regexp):
    """Matches the whole value. With Regexp, `$` would also accept a trailing newline."""

    def __call__(self, value: Any) -> Any:
        if not self.regex.fullmatch(value):
            raise ValidationError(self.error)
        return value


def flattened(messages: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, list[str]]]:
    """Flattens marshmallow's nested error messages into (dotted path, messages) pairs."""
    if isinstance(messages, Mapping):
        for key, inner in messages.items():
            yield from flattened(inner, path if key == "_schema" else (*path, str(key)))
    else:
        yield ".".join(path), [str(message) for message in messages]


def _required(description: str) -> dict[str, Any]:
    return {"required": True, "metadata": {"description": description} if description else {}}


def integer(description: str = "", least: int = 0, most: int = MAX_SAFE_INTEGER) -> Field:
    return fields.Integer(
        strict=True, validate=validate.Range(least, most), **_required(description)
    )


def signed(description: str = "") -> Field:
    return integer(description, least=-MAX_SAFE_INTEGER)


def boolean(description: str = "") -> Field:
    return _Boolean(**_required(description))


def text(description: str = "", *checks: validate.Validator) -> Field:
    return fields.String(validate=list(checks), **_required(description))


def choice(values: Iterable[str], description: str = "") -> Field:
    return text(description, validate.OneOf(list(values)))


def array(item: Field, description: str = "") -> Field:
    return fields.List(item, **_required(description))


def nested(schema: Schema, description: str = "") -> Field:
    return fields.Nested(type(schema), **_required(description))


def optional(field: Field, default: Any = missing) -> Field:
    """Makes `field` optional, in place. If it is left out, it loads as `default`, if given."""
    field.required = False
    field.load_default = default
    return field


def nullable(field: Field) -> Field:
    field.allow_none = True
    return field


class _Record(Schema):
    """A schema without hooks, which loads valid data without marshmallow's general loop.

    That takes a quarter of the time, and saves 9 µs of a batched move. The fields and their
    validators still decide what is valid, and marshmallow reports every error.
    """

    def load(self, data: Any, **options: Any) -> Any:
        if type(data) is dict and not any(options.values()):
            try:
                loaded = self._load_fields(data)
                if data.keys() <= loaded.keys():
                    return loaded
            except ValidationError:
                pass
        return super().load(data, **options)

    def _load_fields(self, data: dict[str, Any]) -> dict[str, Any]:
        loaded = {}
        for name, field, native_type in self._members:
            value = data.get(name, missing)
            if type(value) is native_type:
                for validator in field.validators:
                    validator(value)
                loaded[name] = value
            elif value is not missing or field.required or field.load_default is not missing:
                loaded[name] = field.deserialize(value, name, data)
        return loaded

    @cached_property
    def _members(self) -> list[tuple[str, Field, type | None]]:
        """Each field, with the type of the values that it loads unchanged, if that is known."""
        return [
            (name, it, None if it.pre_load or it.post_load else _NATIVE_TYPES.get(type(it)))
            for name, it in self.load_fields.items()
        ]


def record(name: str, description: str, /, **members: Field) -> Schema:
    """The schema of a JSON object. `name` is its name in OpenAPI, so no two may share one."""
    if any(field.data_key or field.attribute or "." in key for key, field in members.items()):
        raise ValueError(f"{name} renames a field, which takes a Schema class.")
    schema = _Record.from_dict(dict(members), name=name)
    schema.__doc__ = description
    schema.error_messages = {
        "type": "Must be an object.",
        "unknown": f"Unknown field. Known here: {', '.join(members) or 'none'}.",
    }
    return schema()


def variant(description: str, /, **members: Field) -> tuple[str, dict[str, Field]]:
    """One of the shapes of a `Tagged`, without its tag."""
    return description, members


class Tagged(fields.Field[dict[str, Any]]):
    """A JSON object whose `tag` field says which of several shapes it has."""

    def __init__(
        self,
        title: str,
        variants: Mapping[str, tuple[str, dict[str, Field]]],
        *,
        tag: str = "type",
    ) -> None:
        super().__init__(required=True)
        self.title = title
        self.tag = tag
        self.variants = {
            kind: record(
                title + kind.title().replace("_", ""),
                description,
                **{tag: choice([kind])},
                **members,
            )
            for kind, (description, members) in variants.items()
        }

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise ValidationError(f'Must be an object with a "{self.tag}".')
        kind = value.get(self.tag)
        if not isinstance(kind, str) or kind not in self.variants:
            raise ValidationError({self.tag: [f"Must be one of: {', '.join(self.variants)}."]})
        loaded: dict[str, Any] = self.variants[kind].load(value)
        return loaded
