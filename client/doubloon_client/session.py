"""A client's credentials: logging in, replacing keys, and which key is sent with a request."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast
from urllib.parse import quote

from doubloon_client.connection import Connection, check_credential
from doubloon_client.errors import (
    DoubloonError,
    ForbiddenError,
    InvalidRequestError,
    NameTakenError,
    NotFoundError,
    UnauthorizedError,
    is_transient,
)
from doubloon_client.models import Json
from doubloon_client.player_files import KeyFile, new_key

PAGE_SIZE = 100


class Session:
    def __init__(self, connection: Connection, key: str | None, access_key: str | None) -> None:
        self._request = connection.request
        self._url = connection.url
        key = key or os.environ.get("DOUBLOON_KEY")
        self.key = check_credential(key) if key else None
        access_key = (access_key or os.environ.get("DOUBLOON_ACCESS_KEY", "")).strip()
        self._access_key = check_credential(access_key) if access_key else None
        self._file: KeyFile | None = None

    def login(self, name: str) -> Any:
        """Logs in, and registers the name if the key is not yet that player's.

        A returning player costs one request. The first request with the key soon makes the server
        pair that player's old tickets again, so `run` has little time to withdraw them.
        """
        file = KeyFile(self._url, name) if self._file or not self.key else None
        keys = (file.keys() or [file.add(new_key())]) if file else [cast(str, self.key)]
        key, me = next(((it, me) for it in keys if (me := self._player_with(it))), (keys[0], None))
        if not me or me["name"].casefold() != name.casefold():
            self._register_or_confirm(name, key, file)
            me = None
        self.key, self._file = key, file
        return me or self.get("/v1/me")

    def _register_or_confirm(self, name: str, key: str, file: KeyFile | None) -> None:
        source = f"in {file.path}" if file else "given as key= or DOUBLOON_KEY"
        try:
            self.register(name, key)
        except (NameTakenError, InvalidRequestError) as error:
            if error.code == "name_taken" or "key" in error.problem.get("fields", ()):
                error.add_note(f"The name {name} does not go with the key {source}.")
            raise
        except (UnauthorizedError, ForbiddenError):
            # A closed server's players need no access key to log in again.
            if not self._belongs_to(key, name):
                raise

    def register(self, name: str, key: str) -> Any:
        return self._post_with_access_key("/v1/players", {"name": name, "key": key})

    def register_with_new_key(self, name: str) -> Any:
        with self._new_key_for(name) as key:
            return self.register(name, key)

    def replace_with_new_key(self) -> str:
        if self._file:
            return self.replace_key(new_key())
        with self._new_key_for(self.get("/v1/me")["name"]) as key:
            return self.replace_key(key)

    def replace_key(self, key: str) -> str:
        check_credential(key)
        if self._file:
            self._file.add(key)
        try:
            self.post("/v1/me/key", {"key": key})
        except UnauthorizedError:
            # If the first reply was lost, the retry was sent with the key just revoked.
            if not self._player_with(key):
                raise
        self.key = key
        return key

    def create(self, path: str, body: Json, idempotency_key: str | None) -> Any:
        """Creates something under an idempotency key, which makes retries safe."""
        key = new_key() if idempotency_key is None else check_credential(idempotency_key)
        return self._post_with_access_key(path, body, credential=self.key, idempotency_key=key)

    def rematch(self, path: str, query: Json, token: str | None) -> Any:
        return self._post_with_access_key(path, {}, query=query, credential=token or self.key)

    def get(self, path: str, **query: Any) -> Any:
        # Public routes get no key, so that a revoked key does not make them fail.
        key = self.key if path.startswith(("/v1/me", "/v1/queue")) else None
        return self._request("GET", path, query=query, credential=key)

    def post(
        self,
        path: str,
        body: Json | bytes | None = None,
        query: Json | None = None,
        token: str | None = None,
        *,
        repeatable: bool = True,
    ) -> Any:
        credential = token or self.key
        return self._request(
            "POST", path, query=query, body=body, credential=credential, repeatable=repeatable
        )

    def delete(self, path: str, **query: Any) -> Any:
        return self._request("DELETE", path, query=query, credential=self.key)

    def pages(self, path: str, field: str, **query: Any) -> Iterator[Any]:
        cursor, query = None, {"limit": PAGE_SIZE, **query}
        while True:
            page = self.get(path, **query, cursor=cursor)
            yield from page[field]
            if (cursor := page["next"]) is None:
                return

    @contextmanager
    def _new_key_for(self, name: str) -> Iterator[str]:
        """Yields a new key, and saves it if the request fails but may have put the key in force."""
        key = new_key()
        try:
            yield key
        except (DoubloonError, KeyboardInterrupt) as error:
            if is_transient(error) or isinstance(error, KeyboardInterrupt):
                file = KeyFile(self._url, name)
                file.add(key)
                error.add_note(f"The new key may be in force. It is the last line of {file.path}.")
            raise

    def _player_with(self, key: str) -> Any:
        with suppress(UnauthorizedError):
            return self._request("GET", "/v1/me", credential=key)
        return None

    def _belongs_to(self, key: str, name: str) -> bool:
        with suppress(NotFoundError):
            me = self._player_with(key)
            return bool(me and me["name"] == self.get(route("players", name))["name"])
        return False

    def _post_with_access_key(self, path: str, body: Json, **options: Any) -> Any:
        """Posts with the access key, which no other request carries."""
        try:
            return self._request("POST", path, body=body, access_key=self._access_key, **options)
        except (UnauthorizedError, ForbiddenError) as error:
            if error.problem.get("needs") == "access_key":
                error.add_note("Give the access key as access_key= or DOUBLOON_ACCESS_KEY.")
            raise


def route(*parts: str) -> str:
    # Dots are escaped too, because httpx would resolve a part that is "." or "..".
    return "/v1/" + "/".join(quote(part, safe="").replace(".", "%2E") for part in parts)
