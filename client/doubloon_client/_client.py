"""A method for each route of the API."""

import json
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Self, cast

from doubloon_client._connection import Connection
from doubloon_client._errors import ApiError, DoubloonError, refusal
from doubloon_client._keyfile import new_key
from doubloon_client._pool import Transport
from doubloon_client._resignations import announce
from doubloon_client._session import Session, route
from doubloon_client._shapes import Entry, Json, Match, Move, Submission, is_over

WAIT_SECONDS = 30


class Client:
    """One server, and at most one player. Threads and forked processes may share it.

    `url` and `key` default to DOUBLOON_URL and DOUBLOON_KEY. `access_key`, or DOUBLOON_ACCESS_KEY,
    is what a closed server asks of new players and matches. A request that is safe to repeat is
    tried again for up to `patience` seconds. Replies are the API's JSON, as plain dicts.
    """

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        access_key: str | None = None,
        patience: float = 30,
        transport: Transport | None = None,
    ) -> None:
        self._connection = Connection(url, patience, transport)
        self._session = Session(self._connection, key, access_key)

    @property
    def url(self) -> str:
        return self._connection.url

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Client({self.url!r})"

    # Players

    def login(self, name: str) -> Json:
        """Becomes this player, registering the name if it is new, and gives `me()`.

        A client that has no key keeps one in a file, which is written before the key is sent.
        """
        return cast(Json, self._session.login(name))

    def register(self, name: str, key: str | None = None) -> Json:
        """The new player's `name` and `key`. Unlike `login`, it leaves the client as it is."""
        if not key:
            return cast(Json, self._session.register_with_new_key(name))
        return cast(Json, self._session.register(name, key))

    def replace_key(self, key: str | None = None) -> str:
        """Ends the old key and goes on with the new one, which `login`'s file gets too."""
        return self._session.replace_key(key) if key else self._session.replace_with_new_key()

    def me(self) -> Json:
        return cast(Json, self._session.get("/v1/me"))

    def player(self, name: str) -> Json:
        return cast(Json, self._session.get(route("players", name)))

    def turns(
        self, *, wait: float | None = None, tag: str | None = None, limit: int | None = None
    ) -> Json:
        """The `matches` where it is your turn, the ids in `live` and `invitations`, and `tag`."""
        return cast(Json, self._session.get("/v1/me/turns", wait=wait, tag=tag, limit=limit))

    def invitations(self) -> list[Match]:
        return cast(list[Match], self._session.get("/v1/me/invitations")["matches"])

    def own_matches(self, *, game: str | None = None, status: str | None = None) -> Iterator[Match]:
        """Your matches, newest first, unlisted ones included."""
        return self._session.pages("/v1/me/matches", "matches", game=game, status=status)

    # Games

    def games(self) -> list[Json]:
        return cast(list[Json], self._session.get("/v1/games")["games"])

    def game(self, game: str) -> Json:
        return cast(Json, self._session.get(route("games", game)))

    def leaderboard(self, game: str) -> Iterator[Json]:
        return self._session.pages(route("games", game, "leaderboard"), "players")

    # The queue

    def enqueue(
        self,
        game: str,
        seats: int,
        *,
        ticket: str | None = None,
        fill_after: int | None = None,
        fill_level: str | None = None,
    ) -> Json:
        """A ticket for one rated match. Sending its `ticket` again tells you its `match`."""
        body = {"game": game, "seats": seats, "ticket": ticket or secrets.token_hex(16)}
        fill = {"fill_after": fill_after, "fill_level": fill_level}
        return cast(Json, self._session.post("/v1/queue", body | fill))

    def tickets(self) -> list[Json]:
        return cast(list[Json], self._session.get("/v1/queue")["tickets"])

    def withdraw(
        self, *, game: str | None = None, seats: int | None = None, ticket: str | None = None
    ) -> int:
        """Withdraws your tickets that fit, and tells how many."""
        query = {"game": game, "seats": seats, "ticket": ticket}
        key = self._session.key
        reply = self._connection.request("DELETE", "/v1/queue", query=query, credential=key)
        return cast(int, reply["withdrawn"])

    # Matches

    def create_match(
        self,
        game: str,
        seats: Sequence[Json],
        *,
        options: Json | None = None,
        turn_seconds: int | None = None,
        seed: str | None = None,
        listed: bool | None = None,
        idempotency_key: str | None = None,
    ) -> Match:
        """The same `idempotency_key` and terms give the same match and tokens, for 24 hours."""
        body = {"game": game, "seats": seats, "options": options, "turn_seconds": turn_seconds}
        body |= {"seed": seed, "listed": listed}
        return cast(Match, self._session.create("/v1/matches", body, idempotency_key))

    def fork(
        self,
        match_id: str,
        at: int,
        seats: Sequence[Json],
        *,
        turn_seconds: int | None = None,
        listed: bool | None = None,
        idempotency_key: str | None = None,
    ) -> Match:
        path = route("matches", match_id, "forks")
        body = {"at": at, "seats": seats, "turn_seconds": turn_seconds, "listed": listed}
        return cast(Match, self._session.create(path, body, idempotency_key))

    def matches(
        self, *, game: str | None = None, status: str | None = None, player: str | None = None
    ) -> Iterator[Match]:
        """The listed matches, newest first."""
        query = {"game": game, "status": status, "player": player}
        return self._session.pages("/v1/matches", "matches", **query)

    def match(
        self,
        match_id: str,
        *,
        at: int | None = None,
        after: int | None = None,
        wait: float | None = None,
        text: bool = False,
        token: str | None = None,
    ) -> Match:
        query = {"at": at, "after": after, "wait": wait, "text": int(text) or None}
        # Only a wait for your own turn needs to know who you are.
        credential = (token or self._session.key) if wait and after is None else None
        path = route("matches", match_id)
        return cast(
            Match, self._connection.request("GET", path, query=query, credential=credential)
        )

    def join(self, match_id: str, *, name: str | None = None, token: str | None = None) -> Match:
        """As your player. With a `name` or `token`, or without a key, as a guest."""
        path = route("matches", match_id, "join")
        if self._session.key and not (name or token):
            return cast(Match, self._session.post(path, {}))
        body = {"name": name, "token": token or new_key()}
        return cast(Match, self._connection.request("POST", path, body=body))

    def decline(self, match_id: str) -> Match:
        path = route("matches", match_id, "decline")
        return cast(Match, self._session.post(path, repeatable=False))

    def resign(self, match_id: str, *, token: str | None = None) -> Match:
        announce(match_id, token)
        path = route("matches", match_id, "resign")
        return cast(Match, self._session.post(path, token=token, repeatable=False))

    def move(
        self,
        match_id: str,
        move: Move,
        *,
        seq: int,
        nonce: str | None = None,
        wait: float | None = None,
        text: bool = False,
        token: str | None = None,
    ) -> Match:
        """`seq` is that of the match you chose from. It keeps a retry from moving twice."""
        path, body = route("matches", match_id, "moves"), {"move": move, "seq": seq, "nonce": nonce}
        query = {"wait": wait, "text": int(text) or None}
        return cast(Match, self._session.post(path, body, query, token, repeatable=seq is not None))

    def move_many(self, submissions: Sequence[Submission]) -> list[Match | ApiError]:
        """Up to 256 moves in one request. Each gives its match, or its error unraised."""
        repeatable = all(each.get("seq") is not None for each in submissions)
        reply = self._session.post("/v1/moves", {"moves": submissions}, repeatable=repeatable)
        return [item.get("match") or refusal(item["problem"]) for item in reply["results"]]

    # Logs

    def events(
        self, match_id: str, *, after: int | None = None, follow: bool = False
    ) -> Iterator[Entry]:
        """The entries so far. With `follow`, the later ones too, until the match is over."""
        path = route("matches", match_id, "events")
        while True:
            page = self._session.get(path, after=after)
            after = page["entries"][-1]["seq"] if page["entries"] else after
            yield from page["entries"]
            if page["next"] is not None:
                continue
            if not follow:
                return
            match = self.match(match_id, after=after, wait=WAIT_SECONDS)
            if is_over(match) and match["seq"] <= (after or 0):
                return

    def log(self, match_id: str) -> list[Entry]:
        return cast(list[Entry], self._session.get(route("matches", match_id, "log")))

    def audit(self, match_id: str, *, head: str | None = None) -> Json:
        """The server's own report. `verify` needs no trust in the server."""
        return cast(Json, self._session.get(route("matches", match_id, "audit"), head=head))

    def audit_log(self, log: Iterable[Entry], *, head: str | None = None) -> Json:
        body = "".join(f"{json.dumps(entry)}\n" for entry in log).encode()
        return cast(Json, self._session.post("/v1/audits", body, {"head": head}))

    def analysis(self, match_id: str, *, wait: float | None = None) -> Json:
        """Of a finished match. Its `status` is `pending` if it is not `ready` within `wait`."""
        return cast(Json, self._session.get(route("matches", match_id, "analysis"), wait=wait))

    def ready(self) -> bool:
        """Whether the server, its store and its workers all answer. It asks once."""
        with suppress(DoubloonError):
            return bool(self._connection.request("GET", "/readyz", patient=False))
        return False
