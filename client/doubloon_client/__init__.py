"""A client for Doubloon, and a loop that turns one function into a bot.

The names in `__all__` are the library. All else is private.
"""

from doubloon_client._client import Client
from doubloon_client._errors import (
    ApiError,
    DoubloonError,
    ForbiddenError,
    IllegalMoveError,
    InternalError,
    InvalidRequestError,
    MalformedJsonError,
    MalformedRequestError,
    MatchFullError,
    MatchOverError,
    MethodNotAllowedError,
    NameTakenError,
    NotFoundError,
    NotYourTurnError,
    RateLimitedError,
    StaleSeqError,
    TooLargeError,
    UnauthorizedError,
    UnavailableError,
    UnreachableError,
    VerificationError,
)
from doubloon_client._runner import run
from doubloon_client._shapes import Bot, Entry, Match, Move, Submission
from doubloon_client._single import play
from doubloon_client._verification import verify

__version__ = "1.0.0"

__all__ = [
    "ApiError",
    "Bot",
    "Client",
    "DoubloonError",
    "Entry",
    "ForbiddenError",
    "IllegalMoveError",
    "InternalError",
    "InvalidRequestError",
    "MalformedJsonError",
    "MalformedRequestError",
    "Match",
    "MatchFullError",
    "MatchOverError",
    "MethodNotAllowedError",
    "Move",
    "NameTakenError",
    "NotFoundError",
    "NotYourTurnError",
    "RateLimitedError",
    "StaleSeqError",
    "Submission",
    "TooLargeError",
    "UnauthorizedError",
    "UnavailableError",
    "UnreachableError",
    "VerificationError",
    "play",
    "run",
    "verify",
]
