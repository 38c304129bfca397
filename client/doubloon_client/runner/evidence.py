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
    VerificationError,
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

    def save(self, record: MatchRecord, log: Sequence[Entry], error: VerificationError) -> None:
        """Adds a note to the error, which says where the files are and how to check them."""
        self._fetch_keys()
        # One garbled line would make the whole file unreadable.
        receipts = list(dict.fromkeys(it.jws for it in record.receipts if claims_of(it)))
        try:
            error.add_note(self._write(record.id, log, receipts))
        except OSError as failure:
            error.add_note(f"The log and the receipts cannot be saved: {failure}")
            # The last move's and the end's.
            for receipt in receipts[-2:]:
                error.add_note(f"Keep this receipt: {receipt}")

    def _write(self, match_id: str, log: Sequence[Entry], receipts: Sequence[str]) -> str:
        parent = config_folder("evidence").absolute()
        parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder = Path(mkdtemp(prefix=f"{quote(match_id, safe='')}-", dir=parent))

        def write(name: str, lines: Sequence[str]) -> str:
            (folder / name).write_text("".join(f"{it}\n" for it in lines), "utf-8")
            return str(folder / name)

        command = ["doubloon", "audit", write("log.ndjson", [json.dumps(it) for it in log])]
        if not receipts:
            return f"The server gave no receipt. To check the log it showed: {shlex.join(command)}"
        key_set = json.dumps({"keys": list(self._keys.values())})
        keys = write("keys.json", [key_set]) if self._keys else self._client.url + KEYS_PATH
        command += ["--receipt", write("receipts.jws", receipts), "--keys", keys]
        return f"To show anybody what the server signed, beside its log: {shlex.join(command)}"

    def _fetch_keys(self) -> None:
        with suppress(DoubloonError, LookupError, TypeError):
            self._keys = {it["kid"]: it for it in self._client.server_keys()["keys"]} | self._keys
