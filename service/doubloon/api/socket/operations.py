"""Answers a socket's requests. Like a route, each calls one service and shapes the reply."""

import logging
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice

import orjson

from doubloon.api import problems
from doubloon.api.replies import receipt_json, ticket_json
from doubloon.api.schemas.requests import MAX_BATCH_MOVES
from doubloon.api.socket.messages import Request, parse_request
from doubloon.api.state import app_state
from doubloon.games import Json
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services import matches, moves, queue, receipts
from doubloon.services.context import Context
from doubloon.services.following.follows import Follows
from doubloon.services.moves import Appended, BatchItem
from doubloon.store import StoreTimeoutError
from doubloon.store.errors import unwrap

# A batch of tickets is checked once against the store's memory, so it is small.
BATCH_SIZES = {"move": MAX_BATCH_MOVES, "enqueue": 32}
NEED_NO_STORE = ("unfollow", "unfollow_mine", "other")

Outcomes = list[Json | Exception]

logger = logging.getLogger(__name__)


class Operations:
    def __init__(self, ctx: Context, follows: Follows) -> None:
        self._opening = ctx
        self._credential = ctx.caller.credential
        self._follows = follows
        self._ctx: Context | None = None

    @property
    def ctx(self) -> Context:
        if self._ctx is None:
            self._ctx = self._opening.renewed(self._credential)
        return self._ctx

    def renew_context(self) -> None:
        self._ctx = None

    def answer(self, messages: Sequence[bytes | None]) -> Iterator[bytes]:
        """Yields a reply to each, in order. Moves or tickets that arrive together are a batch."""
        requests = map(parse_request, self.ctx.yielding(messages))
        timeout = None
        for op, run in groupby(requests, lambda it: it.op):
            while group := list(islice(run, BATCH_SIZES.get(op, 1))):
                if timeout and op not in NEED_NO_STORE:
                    # While the store hangs, each would wait for its own timeout.
                    outcomes: Outcomes = [timeout] * len(group)
                elif op == "move":
                    outcomes = self._batch(group, "moves", self._make_moves)
                elif op == "enqueue":
                    outcomes = self._batch(group, "matches", self._enter_queue)
                else:
                    outcomes = [self._try(group[0])]
                for request, outcome in zip(group, outcomes, strict=True):
                    timeout = outcome if isinstance(outcome, StoreTimeoutError) else timeout
                    yield self._reply(request, outcome)

    def _batch(
        self, requests: list[Request], resource: str, do: Callable[[list[Request]], Outcomes]
    ) -> Outcomes:
        """Charges one request, and one `resource` each. Those over a rate are refused."""
        charges, paid = self.ctx.charges, 0
        refusals: Outcomes = []
        try:
            charges.charge({"requests": 1})
            for _ in requests:
                charges.charge({resource: 1})
                charges.commit()
                paid += 1
        except RefusedError as refusal:
            refusals = [refusal] * (len(requests) - paid)
            charges.refund_all()
        return do(requests[:paid]) + refusals if paid else refusals

    def _make_moves(self, requests: list[Request]) -> Outcomes:
        made = moves.make_moves(self.ctx, [BatchItem.of(it.sent, it.body) for it in requests])
        return [
            it
            if isinstance(it, Exception)
            else _acknowledgement(self.ctx, it, unwrap(request.body))
            for request, it in zip(requests, made, strict=True)
        ]

    def _enter_queue(self, requests: list[Request]) -> Outcomes:
        ctx, turn_seconds = self.ctx, app_state().queue_turn_seconds
        try:
            entered = queue.enter_queue(ctx, [it.body for it in requests], turn_seconds)
        except Exception as error:  # noqa: BLE001
            entered = [error] * len(requests)
        ctx.charges.refund(
            "matches", sum(isinstance(it, Exception) or not it.is_new for it in entered)
        )
        return [
            it if isinstance(it, Exception) else {"ticket": ticket_json(it.ticket)}
            for it in entered
        ]

    def _try(self, request: Request) -> Json | Exception:
        charges = self.ctx.charges
        try:
            charges.charge({"requests": 1})
            return self._do(unwrap(request.body))
        except Exception as error:  # noqa: BLE001
            if isinstance(error, RefusedError) and error.code is Code.RATE_LIMITED:
                charges.refund_all()
            return error
        finally:
            charges.commit()

    def _do(self, body: Json) -> Json:
        ctx, follows, text = self.ctx, self._follows, bool(body.get("text"))
        match body["op"]:
            case "authenticate":
                player = ctx.renewed(body["key"]).caller.require_player()
                self._credential = body["key"]
                self.renew_context()
                follows.change_player(player)
                return {"player": player}
            case "follow":
                seat = follows.follow(
                    ctx,
                    body["match"],
                    token=body.get("token"),
                    after=body.get("after"),
                    only_turns=bool(body.get("only")),
                    text=text,
                )
                return {"seat": seat}
            case "follow_mine":
                active = follows.follow_mine(ctx, text=text)
                return {"live": active.live, "invitations": active.invitations}
            case "receipt":
                record = matches.get_record(ctx, body["match"])
                return {"receipt": receipts.receipt_at(ctx, record, body.get("at"))}
            case "unfollow_mine":
                follows.unfollow_mine()
                return {}
        follows.unfollow(body["match"])
        return {}

    def _reply(self, request: Request, outcome: Json | Exception) -> bytes:
        if isinstance(outcome, Exception):
            problem = problems.problem(problems.as_refusal(outcome))
            reply = {"id": request.id, "status": problem["status"], "problem": problem}
        else:
            reply = {"id": request.id, "status": 200, **outcome}
        self._opening.store.metrics.count("socket_requests", request.op, str(reply["status"]))
        if logger.isEnabledFor(logging.INFO):
            code = {"code": reply["problem"]["code"]} if "problem" in reply else {}
            logger.info("message", extra={"op": request.op, "status": reply["status"], **code})
        return orjson.dumps(reply)


def _acknowledgement(ctx: Context, appended: Appended, body: Json) -> Json:
    entry = appended.entries[0]
    return {"seq": entry["seq"], "hash": entry["hash"], **receipt_json(ctx, appended, body)}
