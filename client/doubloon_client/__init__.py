"""An HTTP client for Doubloon, and a runner that turns one function into a bot.

Only the names in `__all__` are public. The modules of this package are private.
"""

from doubloon_client.client import Client
from doubloon_client.errors import (
    ApiError,
    CursorExpiredError,
    DoubloonError,
    ForbiddenError,
    GameMissingError,
    IllegalMoveError,
    InternalError,
    InvalidRequestError,
    MalformedJsonError,
    MalformedRequestError,
    MatchFullError,
    MatchNotOverError,
    MatchOverError,
    MethodNotAllowedError,
    NameTakenError,
    NotFoundError,
    NotYourTurnError,
    RateLimitedError,
    StaleSeqError,
    TooFewEntrantsError,
    TooLargeError,
    TournamentFullError,
    TournamentOverError,
    TournamentStartedError,
    UnauthorizedError,
    UnavailableError,
    UnreachableError,
    VerificationError,
)
from doubloon_client.models import (
    Bot,
    Entry,
    FeedPage,
    Match,
    Move,
    Standing,
    Submission,
    Tournament,
)
from doubloon_client.runner.play import play
from doubloon_client.runner.run import run
from doubloon_client.verification import verify

__version__ = "2.0.0"

__all__ = [
    "ApiError",
    "Bot",
    "Client",
    "CursorExpiredError",
    "DoubloonError",
    "Entry",
    "FeedPage",
    "ForbiddenError",
    "GameMissingError",
    "IllegalMoveError",
    "InternalError",
    "InvalidRequestError",
    "MalformedJsonError",
    "MalformedRequestError",
    "Match",
    "MatchFullError",
    "MatchNotOverError",
    "MatchOverError",
    "MethodNotAllowedError",
    "Move",
    "NameTakenError",
    "NotFoundError",
    "NotYourTurnError",
    "RateLimitedError",
    "StaleSeqError",
    "Standing",
    "Submission",
    "TooFewEntrantsError",
    "TooLargeError",
    "Tournament",
    "TournamentFullError",
    "TournamentOverError",
    "TournamentStartedError",
    "UnauthorizedError",
    "UnavailableError",
    "UnreachableError",
    "VerificationError",
    "play",
    "run",
    "verify",
]
