"""A client with redis-py's commands, which leaves it to a carrier how they reach a server."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, Protocol

from redis import DataError, Redis, ResponseError
from redis.client import Pipeline

from doubloon.redisclient.pools import Pool

Command = tuple[Any, ...]
Parcel = Sequence[Command]
"""What a server carries out or refuses as a whole: one command, or a transaction."""


class Carrier(Protocol):
    def deliver(self, parcels: Sequence[Parcel]) -> list[Any]:
        """The last reply to each parcel. A refusal is a reply too."""

    def close(self) -> None: ...


class Relay(Redis):
    def __init__(self, carrier: Carrier) -> None:
        # This pool only tells redis-py how to encode and parse.
        super().__init__(connection_pool=Pool(protocol=2))
        self._carrier = carrier

    def execute_command(self, *args: Any, **options: Any) -> Any:
        reply = self.deliver_one(args)
        if isinstance(reply, ResponseError):
            raise reply
        return _parsed(self, reply, args, options)

    def deliver_one(self, command: Command) -> Any:
        return self._carrier.deliver([[command]])[0]

    def deliver(self, parcels: Sequence[Parcel]) -> list[Any]:
        return self._carrier.deliver(parcels)

    def pipeline(self, transaction: bool = True, shard_hint: Any = None) -> Pipeline:
        return _Pipeline(self, self._carrier, transaction)

    def close(self) -> None:
        self._carrier.close()


class _Pipeline(Pipeline):
    def __init__(self, relay: Relay, carrier: Carrier, transaction: bool) -> None:
        super().__init__(relay.connection_pool, relay.response_callbacks, transaction, None)
        self._carrier = carrier
        self._as_one = transaction

    def immediate_execute_command(self, *args: Any, **options: Any) -> Any:
        raise DataError("WATCH needs one server, and no wait for replicas")

    def execute(self, raise_on_error: bool = True) -> list[Any]:
        stack, as_one = self.command_stack, self._as_one or self.explicit_transaction
        loads = [[("SCRIPT", "LOAD", it.script)] for it in self.scripts]
        self.reset()
        commands = [args for args, _ in stack]
        if as_one and commands:
            replies = self._carrier.deliver([*loads, [("MULTI",), *commands, ("EXEC",)]])[-1]
            if isinstance(replies, ResponseError):
                raise replies
        else:
            replies = self._carrier.deliver([*loads, *([it] for it in commands)])[len(loads) :]
        errors = [reply for reply in replies if isinstance(reply, ResponseError)]
        if errors and raise_on_error:
            raise errors[0]
        return [_parsed(self, reply, *sent) for reply, sent in zip(replies, stack, strict=True)]


def _parsed(client: Redis, reply: Any, command: Command, options: dict[str, Any]) -> Any:
    if command[0] not in client.response_callbacks or isinstance(reply, ResponseError):
        return reply
    parse = client.response_callbacks[command[0]]
    return parse(reply, **{name: it for name, it in options.items() if name != "keys"})


@contextmanager
def borrowed(pool: Pool) -> Iterator[Any]:
    connection = pool.get_connection()
    try:
        yield connection
    finally:
        pool.release(connection)


def exchange(connection: Any, parcels: Sequence[Parcel]) -> list[Any]:
    """Delivers parcels in one round trip."""
    packed = connection.pack_commands([command for parcel in parcels for command in parcel])
    replies = iter(exchange_packed(connection, packed, sum(map(len, parcels))))
    return [_outcome(list(islice(replies, len(parcel)))) for parcel in parcels]


def exchange_packed(connection: Any, packed: list[bytes], commands: int) -> list[Any]:
    try:
        connection.send_packed_command(packed)
        return [_read(connection) for _ in range(commands)]
    except BaseException:
        # Or its next user would get our replies.
        connection.disconnect()
        raise


def _read(connection: Any) -> Any:
    try:
        return connection.read_response()
    except ResponseError as error:
        return error


def _outcome(replies: list[Any]) -> Any:
    """EXEC says only that it was refused, and an earlier reply says why."""
    if isinstance(replies[-1], ResponseError):
        return next(reply for reply in replies if isinstance(reply, ResponseError))
    return replies[-1]
