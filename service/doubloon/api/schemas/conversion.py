"""Converts marshmallow schemas to JSON Schema, either as named components or self-contained."""

from collections.abc import Callable, Mapping
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema, fields

from doubloon import __version__
from doubloon.api.schemas.merging import covered
from doubloon.api.schemas.unions import OneOf, Scalars, game_variants
from doubloon.games import Json
from doubloon.games.fields import MAX_SAFE_INTEGER, Field, Tagged, nested


class _Converter(OpenAPIConverter):
    def init_attribute_functions(self) -> None:
        super().init_attribute_functions()  # type: ignore[no-untyped-call]
        # Ours go before apispec's last function, which makes the result so far nullable.
        self.attribute_functions[-1:-1] = [self._union, self._integer_format]

    def schema2jsonschema(self, schema: Any) -> Json:
        if variants := game_variants(schema):
            return {"description": schema.__doc__, **self._one_of("game", variants)}
        converted = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        if originals := covered(schema):
            # Validators apply this and generators skip it. They would mistype a plain `anyOf`.
            exact = {"anyOf": [self.field2property(nested(it)) for it in originals]}
            converted["dependentSchemas"] = {"type": exact}
        return {"description": schema.__doc__, **converted}

    def _union(self, field: Field, **_: Any) -> Json:
        if not isinstance(field, Tagged | OneOf | Scalars):
            return {}
        components = self.spec.components
        if field.title not in components.schemas:
            components.schema(field.title, self._members(field))
        return dict(components.get_ref("schema", field.title))

    def _members(self, field: Tagged | OneOf | Scalars) -> Json:
        if isinstance(field, Scalars):
            members = [self.field2property(member) for member in field.members]
            return {"description": field.summary, "oneOf": members}
        summary = {"description": field.summary} if isinstance(field, OneOf) else {}
        return summary | self._one_of(field.tag, field.variants)

    def _one_of(self, tag: str, variants: Mapping[str, Schema]) -> Json:
        refs = {kind: self.field2property(nested(shape)) for kind, shape in variants.items()}
        mapping = {kind: ref["$ref"] for kind, ref in refs.items()}
        discriminator = {"propertyName": tag, "mapping": mapping}
        return {"oneOf": list(refs.values()), "discriminator": discriminator}

    def _integer_format(self, field: Field, ret: Json) -> Json:
        """Client generators choose an integer type by the format, and not by the bounds."""
        is_long = isinstance(field, fields.Integer) and ret.get("maximum") == MAX_SAFE_INTEGER
        return {"format": "int64"} if is_long else {}


class _Plugin(MarshmallowPlugin):
    Converter = _Converter


class Components:
    """Converts schemas, and collects the named ones that they refer to."""

    def __init__(self) -> None:
        plugin = _Plugin(schema_name_resolver=_name)
        self._spec = APISpec("Doubloon", __version__, "3.1.0", [plugin])
        assert plugin.converter is not None
        self._converter = plugin.converter
        self._request_schemas: set[str] = set()

    def convert(self, shape: Schema | Field, *, sent: bool = False) -> Json:
        """`sent` marks a request's schema, which forbids unknown fields. Replies may gain some."""
        converted = self._converter.field2property(
            nested(shape) if isinstance(shape, Schema) else shape
        )
        if sent:
            _replace_refs(converted, self._mark_as_request)
        return converted

    def parameters(self, query: Schema, *, empty: bool) -> list[Json]:
        converted = self._converter.schema2parameters(query, location="query")
        return [{**parameter, "allowEmptyValue": empty} for parameter in converted]

    def named(self) -> Json:
        return {name: self._named(name) for name in sorted(self._spec.components.schemas)}

    def inlined(self, converted: Json) -> Json:
        def contents(name: str) -> Json:
            schema = self._named(name)
            # A discriminator refers to components, which an inlined schema does not have.
            schema.pop("discriminator", None)
            return {"title": name, **self.inlined(schema)}

        whole: Json = _replace_refs(converted, contents)
        return whole

    def _named(self, name: str) -> Json:
        schema = dict(self._spec.components.schemas[name])
        if name not in self._request_schemas:
            schema.pop("additionalProperties", None)
            schema = _without_default_bounds(schema)
        return schema

    def _mark_as_request(self, name: str) -> Json:
        self._request_schemas.add(name)
        _replace_refs(self._spec.components.schemas[name], self._mark_as_request)
        return {}


def _name(schema: Any) -> str:
    return type(schema).__name__


def _without_default_bounds(value: Any) -> Any:
    """Removes the bounds that all our integers have, which matter only in requests."""
    if not isinstance(value, dict):
        return value
    defaults = (("minimum", -MAX_SAFE_INTEGER), ("maximum", MAX_SAFE_INTEGER))
    return {
        key: _without_default_bounds(item)
        for key, item in value.items()
        if (key, item) not in defaults
    }


def _replace_refs(value: Any, replace: Callable[[str], Json]) -> Any:
    """Returns a copy in which each `$ref` is replaced by `replace(component name)`."""
    if isinstance(value, list):
        return [_replace_refs(item, replace) for item in value]
    if not isinstance(value, dict):
        return value
    target = replace(value["$ref"].rpartition("/")[2]) if "$ref" in value else {}
    return target | {
        key: _replace_refs(item, replace) for key, item in value.items() if key != "$ref"
    }
