"""Declares a route together with what OpenAPI says of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from flask import Blueprint, Response
from marshmallow import Schema

from doubloon.games import Json
from doubloon.games.fields import Field
from doubloon.matches.refusals import Code

View = TypeVar("View", bound=Callable[..., Response])


@dataclass(frozen=True)
class Operation:
    method: Literal["GET", "POST", "PUT", "DELETE"]
    path: str
    """As OpenAPI writes it, with {braces}."""
    reply: Schema | None = None
    status: int = 200
    pending_reply: Schema | None = None
    """The schema of a 202, which is sent while `reply` is not ready."""
    query: Schema | None = None
    empty_parameters: bool = True
    """Whether a parameter without a value counts as left out, or is refused."""
    body: Schema | None = None
    text_body: str | None = None
    """The media type of a body that is not one JSON object."""
    credentials: Literal["none", "optional", "seat", "key"] = "none"
    """`seat` means a seat's token or its player's key."""
    errors: Sequence[Code] = ()
    """Error codes other than those that the fields above imply."""
    uses_store: bool = True
    text_reply: str | None = None
    """The media type of a reply that is not JSON."""
    headers: Sequence[Json] = ()
    other_replies: Mapping[int, str] = field(default_factory=dict)
    messages: Mapping[str, Schema | Field] = field(default_factory=dict)
    """For a WebSocket: the schemas of its messages. The client sends the one named `request`."""


class Routes(Blueprint):
    """A view's name becomes the operation's id, and its docstring the summary and description."""

    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, __name__)
        self.description = description
        self.operations: list[tuple[Operation, Callable[..., Response]]] = []

    def serve(self, operation: Operation) -> Callable[[View], View]:
        def register(view: View) -> View:
            rule = operation.path.replace("{", "<").replace("}", ">")
            self.add_url_rule(rule, view_func=view, methods=[operation.method])
            if operation.messages:
                # Flask routes an upgrade only here. The rule above lets the view refuse the rest.
                self.add_url_rule(rule, view_func=view, websocket=True)
            self.operations.append((operation, view))
            return view

        return register
