"""Sends moves until each is acknowledged or refused, and records which."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import orjson

from doubloon.games import Json
from tools.chaos.caller import Caller, Reply, WrongAnswerError
from tools.chaos.record import Acknowledgement, SentMove

BATCH = "POST /v1/moves"


class Turn(NamedTuple):
    match: Json
    credential: str


class Mover:
    """Its methods give the match after a move, or None if another entry came first."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._record = caller.record

    async def move(self, turn: Turn, wait: int) -> Json | None:
        return self._counted(await self._send(self._choose(turn.match), turn.credential, wait))

    async def race(self, turn: Turn) -> Json | None:
        """The same move or two different ones, to both instances at once."""
        first, second = self._choose(turn.match), self._choose(turn.match)
        # With another nonce, the same move would be taken for a retry all the same.
        rivals = (first, first if second.move == first.move else second)
        self._record.races += 1
        outcomes = await asyncio.gather(
            *(
                self._send(sent, turn.credential, 0, port)
                for sent, port in zip(rivals, self._caller.ports, strict=True)
            ),
            return_exceptions=True,
        )
        moved = None
        for outcome in outcomes:
            if isinstance(outcome, BaseException):
                raise outcome
            moved = moved or outcome
        return self._counted(moved)

    async def batch(
        self, turns: Sequence[Turn], resigns: Callable[[Json], bool]
    ) -> dict[str, Json]:
        """By id, the matches whose moves went in."""
        pending, moved = [], {}
        for turn in turns:
            if resigns(turn.match):
                await self.resign(turn)
            else:
                pending.append((self._choose(turn.match), turn.credential))
        while pending:
            items = [{"match": it.match, "token": token, **_body(it)} for it, token in pending]
            whole = await self._caller.call(BATCH, {"moves": items})
            tried, pending = pending, []
            for (sent, token), result in zip(tried, whole.json["results"], strict=True):
                shown = result.get("match") or result["problem"]
                reply = Reply(result["status"], orjson.dumps(shown), whole.span)
                with suppress(WrongAnswerError):
                    if not self._caller.is_final(BATCH, reply, (200, 409)):
                        pending.append((sent, token))
                    elif match := self._counted(self._settle(BATCH, sent, reply)):
                        moved[sent.match] = match
            if pending:
                await self._caller.back_off()
        return moved

    async def resign(self, turn: Turn) -> None:
        """A 409 says that the match is over, as it may be by an earlier try."""
        request = f"POST /v1/matches/{turn.match['id']}/resign"
        await self._caller.call(request, None, turn.credential, expect=(200, 409))

    def _choose(self, match: Json) -> SentMove:
        move = self._caller.rng.choice(match["legal_moves"])
        return SentMove(match["id"], match["seq"], match["turn"], move, self._caller.unique())

    async def _send(
        self, sent: SentMove, credential: str, wait: int, at: int | None = None
    ) -> Json | None:
        request = f"POST /v1/matches/{sent.match}/moves?wait={wait}"
        reply = await self._caller.call(request, _body(sent), credential, expect=(200, 409), at=at)
        return self._settle(request, sent, reply)

    def _settle(self, request: str, sent: SentMove, reply: Reply) -> Json | None:
        body = reply.json
        if reply.status == 200:
            own = body["entries"][0]
            self._record.acknowledgements.append(Acknowledgement(sent, own["seq"], own["hash"]))
            return body
        # A match that is behind the position that it showed has lost entries.
        if body["code"] != "stale_seq" or body["seq"] <= sent.seq:
            raise self._caller.wrong(request, reply)
        self._record.refused.append(sent)
        return None

    def _counted(self, match: Json | None) -> Json | None:
        if match:
            self._record.move_times.append(time.monotonic())
        return match


def _body(sent: SentMove) -> Json:
    return {"move": sent.move, "seq": sent.seq, "nonce": sent.nonce}
