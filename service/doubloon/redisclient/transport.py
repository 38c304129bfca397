"""A client with redis-py's commands that sends them through a transport of our own.

The transports are in `cluster`, which routes by slot, and `replica_wait`.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, Protocol

from redis import DataError, Redis, ResponseError
from redis.client import Pipeline

from doubloon.redisclient.pools import Pool

Command = tuple[Any, ...]
CommandGroup = Sequence[Command]
"""What a server executes or refuses as a whole: one command, or a transaction."""


class Transport(Protocol):
    def send(self, groups: Sequence[CommandGroup]) -> list[Any]:
        """Returns each group's last reply. An error reply is returned, not raised."""

    def close(self) -> None: ...


class TransportClient(Redis):
    def __init__(self, transport: Transport) -> None:
        # This pool never connects. It only tells redis-py how to encode and parse.
        super().__init__(connection_pool=Pool(protocol=2))
        self.transport = transport

    def execute_command(self, *args: Any, **options: Any) -> Any:
        [reply] = checked(self.transport.send([[args]]))
        return _parse_reply(self, reply, args, options)

    def pipeline(self, transaction: bool = True, shard_hint: Any = None) -> Pipeline:
        return _Pipeline(self, transaction)

    def close(self) -> None:
        self.transport.close()


class _Pipeline(Pipeline):
    def __init__(self, client: TransportClient, transaction: bool) -> None:
        super().__init__(client.connection_pool, client.response_callbacks, transaction, None)
        self._transport = client.transport
        self._atomic = transaction

    def immediate_execute_command(self, *args: Any, **options: Any) -> Any:
        raise DataError("WATCH needs one server, and no wait for replicas")

    def execute(self, raise_on_error: bool = True) -> list[Any]:
        stack, atomic = self.command_stack, self._atomic or self.explicit_transaction
        loads = [[("SCRIPT", "LOAD", it.script)] for it in self.scripts]
        self.reset()
        commands = [args for args, _ in stack]
        if atomic and commands:
            replies = self._transport.send([*loads, [("MULTI",), *commands, ("EXEC",)]])[-1]
            if isinstance(replies, ResponseError):
                raise replies
        else:
            replies = self._transport.send([*loads, *([it] for it in commands)])[len(loads) :]
        if raise_on_error:
            checked(replies)
        return [
            _parse_reply(self, reply, *sent) for reply, sent in zip(replies, stack, strict=True)
        ]


def _parse_reply(client: Redis, reply: Any, command: Command, options: dict[str, Any]) -> Any:
    if command[0] not in client.response_callbacks or isinstance(reply, ResponseError):
        return reply
    parse = client.response_callbacks[command[0]]
    return parse(reply, **{name: it for name, it in options.items() if name != "keys"})


@contextmanager
def borrow(pool: Any) -> Iterator[Any]:
    connection = pool.get_connection()
    try:
        yield connection
    finally:
        pool.release(connection)


def round_trip(connection: Any, groups: Sequence[CommandGroup]) -> list[Any]:
    """Sends the groups at once, and returns each one's last reply or its error."""
    commands = [command for group in groups for command in group]
    packed = connection.pack_commands(commands)
    try:
        connection.send_packed_command(packed)
        replies = iter([_read_reply(connection) for _ in commands])
    except BaseException:
        # The connection's next user must not get our unread replies.
        connection.disconnect()
        raise
    return [_group_reply(list(islice(replies, len(group)))) for group in groups]


def checked(replies: list[Any]) -> list[Any]:
    """Returns the replies, or raises the first of them that is an error."""
    for reply in replies:
        if isinstance(reply, ResponseError):
            raise reply
    return replies


def _read_reply(connection: Any) -> Any:
    try:
        return connection.read_response()
    except ResponseError as error:
        return error


def _group_reply(replies: list[Any]) -> Any:
    """Returns the last reply or, if that failed, the first error: EXEC's own gives no reason."""
    if isinstance(replies[-1], ResponseError):
        return next(reply for reply in replies if isinstance(reply, ResponseError))
    return replies[-1]
