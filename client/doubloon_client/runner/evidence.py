"""Collects what a server has signed, and saves it with the log if a match fails verification."""

import json
import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from urllib.parse import quote

from doubloon_client.client import KEYS_PATH, Client
from doubloon_client.errors import (
    ApiError,
    DoubloonError,
    RateLimitedError,
    UnavailableError,
)
from doubloon_client.messages import warn
from doubloon_client.models import Entry, Json, Match
from doubloon_client.player_files import config_folder
from doubloon_client.runner.match_record import MatchRecord
from doubloon_client.runner.receipts import Receipt, claims_of


class Evidence:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._keys: dict[str, Json] = {}
        # A server that cheats could withdraw its key afterwards.
        self._fetch_keys()

    def add_end(self, record: MatchRecord, match: Match) -> None:
        """Adds the end's receipt to the record and the match. Raises only if a retry may help."""
        try:
            match["receipt"] = self._client.receipt(record.id, at=match["seq"])
        except (RateLimitedError, UnavailableError):
            raise
        # The log is verified all the same, or a server could escape that by withholding a receipt.
        except (ApiError, LookupError, TypeError):
            warn(f"The server gave no receipt for the end of match {record.id}.")
        else:
            record.note_end(Receipt(match["seq"], match["receipt"]))

    def save(self, match_id: str, receipts: Sequence[Receipt], log: Sequence[Entry] | None) -> str:
        """Returns a message that says where the files are, and with a log how to check them."""
        self._fetch_keys()
        # One garbled line would make the whole file unreadable.
        readable = list(dict.fromkeys(it.jws for it in receipts if claims_of(it)))
        try:
            return self._write(match_id, readable, log)
        except OSError as error:
            kept = "".join(f"\nKeep this receipt: {it}" for it in readable[-2:])
            return f"The evidence cannot be saved: {error}{kept}"

    def _write(self, match_id: str, receipts: Sequence[str], log: Sequence[Entry] | None) -> str:
        parent = config_folder("evidence").absolute()
        parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder = Path(mkdtemp(prefix=f"{quote(match_id, safe='')}-", dir=parent))

        def write(name: str, lines: Sequence[str]) -> str:
            (folder / name).write_text("".join(f"{it}\n" for it in lines), "utf-8")
            return str(folder / name)

        key_set = json.dumps({"keys": list(self._keys.values())})
        keys = write("keys.json", [key_set]) if self._keys else self._client.url + KEYS_PATH
        options = ["--receipt", write("receipts.jws", receipts), "--keys", keys] if receipts else []
        if log is None:
            return f"Its receipts are kept in {folder}."
        log_file = write("log.ndjson", [json.dumps(it) for it in log])
        command = shlex.join(["doubloon", "audit", log_file, *options])
        if not receipts:
            return f"The server gave no receipt. To check the log that it showed: {command}"
        return f"To show anybody what the server signed, beside its log: {command}"

    def _fetch_keys(self) -> None:
        with suppress(DoubloonError, LookupError, TypeError):
            self._keys = {it["kid"]: it for it in self._client.server_keys()["keys"]} | self._keys
