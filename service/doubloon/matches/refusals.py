"""The error for a refused request, and its codes, which are part of the HTTP contract."""

from enum import StrEnum
from typing import Any


class Code(StrEnum):
    MALFORMED_JSON = "malformed_json"
    MALFORMED_REQUEST = "malformed_request"
    UNAUTHORIZED = "unauthorized"
    FORBIDDEN = "forbidden"
    NOT_FOUND = "not_found"
    METHOD_NOT_ALLOWED = "method_not_allowed"
    STALE_SEQ = "stale_seq"
    NOT_YOUR_TURN = "not_your_turn"
    MATCH_OVER = "match_over"
    MATCH_NOT_OVER = "match_not_over"
    MATCH_FULL = "match_full"
    NAME_TAKEN = "name_taken"
    TOURNAMENT_STARTED = "tournament_started"
    TOURNAMENT_OVER = "tournament_over"
    TOURNAMENT_FULL = "tournament_full"
    TOO_FEW_ENTRANTS = "too_few_entrants"
    CURSOR_EXPIRED = "cursor_expired"
    TOO_LARGE = "too_large"
    RATE_LIMITED = "rate_limited"
    INVALID_REQUEST = "invalid_request"
    ILLEGAL_MOVE = "illegal_move"
    INTERNAL_ERROR = "internal_error"
    UNAVAILABLE = "unavailable"
    GAME_MISSING = "game_missing"


class RefusedError(Exception):
    """A stable code, a sentence that the caller can act on, and any facts that help them."""

    def __init__(self, code: Code, detail: str, **facts: Any) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.facts = facts


class NotFoundError(RefusedError):
    """Only this shows that a log is gone. After other refusals, it may be in a missing archive."""

    def __init__(self, detail: str) -> None:
        super().__init__(Code.NOT_FOUND, detail)
