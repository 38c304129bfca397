"""Sends moves until each is acknowledged or refused, and records which."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import orjson

from doubloon.games import Json
from tools.chaos.client import Client, Reply, WrongAnswerError
from tools.chaos.record import Acknowledgement, SentMove

BATCH = "POST /v1/moves"


class Turn(NamedTuple):
    match: Json
    credential: str


class MoveSender:
    """Its methods return the match after a move, or None if another entry was appended first."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._record = client.record

    async def move(self, turn: Turn, wait: int) -> Json | None:
        return self._counted(await self._send(self.choose(turn.match), turn.credential, wait))

    async def race(self, turn: Turn) -> Json | None:
        """Sends the same move, or two different ones, to both instances at once."""
        first, second = self.choose(turn.match), self.choose(turn.match)
        # The server treats the same move as a retry even if its nonce differs, so reuse the nonce.
        rivals = (first, first if second.move == first.move else second)
        self._record.races += 1
        results = await asyncio.gather(
            *(
                self._send(sent, turn.credential, 0, port)
                for sent, port in zip(rivals, self._client.ports, strict=True)
            ),
            return_exceptions=True,
        )
        moved = None
        for result in results:
            if isinstance(result, BaseException):
                raise result
            moved = moved or result
        return self._counted(moved)

    async def batch(
        self, turns: Sequence[Turn], resigns: Callable[[Json], bool]
    ) -> dict[str, Json]:
        """Sends a batch of moves. Returns the matches whose moves were accepted, by id."""
        pending, moved = [], {}
        for turn in turns:
            if resigns(turn.match):
                await self.resign(turn)
            else:
                pending.append((self.choose(turn.match), turn.credential))
        while pending:
            items = [{"match": it.match, "token": token, **move_body(it)} for it, token in pending]
            whole = await self._client.call(BATCH, {"moves": items})
            tried, pending = pending, []
            for (sent, token), result in zip(tried, whole.json["results"], strict=True):
                shown = result.get("match") or result["problem"]
                reply = Reply(result["status"], orjson.dumps(shown), whole.span)
                with suppress(WrongAnswerError):
                    if not self._client.is_final(BATCH, reply, (200, 409)):
                        pending.append((sent, token))
                    elif match := self._counted(self._record_reply(BATCH, sent, reply)):
                        moved[sent.match] = match
            if pending:
                await self._client.back_off()
        return moved

    async def resign(self, turn: Turn) -> None:
        """Accepts a 409, because an earlier attempt may already have ended the match."""
        request = f"POST /v1/matches/{turn.match['id']}/resign"
        await self._client.call(request, None, turn.credential, expect=(200, 409))

    def record_socket_move(self, sent: SentMove, seq: int, entry_hash: str) -> None:
        self._record.acknowledgements.append(Acknowledgement(sent, seq, entry_hash))
        self._record.move_times.append(time.monotonic())
        self._record.socket_moves += 1

    def choose(self, match: Json) -> SentMove:
        move = self._client.rng.choice(match["legal_moves"])
        return SentMove(match["id"], match["seq"], match["turn"], move, self._client.unique())

    async def _send(
        self, sent: SentMove, credential: str, wait: int, at: int | None = None
    ) -> Json | None:
        request = f"POST /v1/matches/{sent.match}/moves?wait={wait}"
        reply = await self._client.call(
            request, move_body(sent), credential, expect=(200, 409), at=at
        )
        return self._record_reply(request, sent, reply)

    def _record_reply(self, request: str, sent: SentMove, reply: Reply) -> Json | None:
        body = reply.json
        if reply.status == 200:
            own = body["entries"][0]
            self._record.acknowledgements.append(Acknowledgement(sent, own["seq"], own["hash"]))
            return body
        # If the match is not past the position that it showed earlier, it has lost entries.
        if body["code"] != "stale_seq" or body["seq"] <= sent.seq:
            raise self._client.record_wrong_answer(request, reply)
        self._record.refused.append(sent)
        return None

    def _counted(self, match: Json | None) -> Json | None:
        if match:
            self._record.move_times.append(time.monotonic())
        return match


def move_body(sent: SentMove) -> Json:
    return {"move": sent.move, "seq": sent.seq, "nonce": sent.nonce}
