"""What a bot saw and sent in one match: for repeating a move exactly, and for verifying."""

import json
import secrets

from doubloon_client._errors import ApiError, is_passing
from doubloon_client._journal import Journal
from doubloon_client._shapes import Bot, Entry, Json, Match, Submission
from doubloon_client._verification import is_players_move, verify

# The clock, or a resignation, got in before the move. The match as it is now says what to do.
_OVERTAKEN = ("stale_seq", "match_over")


class Witness:
    def __init__(self, match: Match, seat: int, journal: Journal | None = None) -> None:
        self.id = match["id"]
        self.seat = seat
        self._journal = journal
        self._hashes: set[str] = set()
        self._nonces: dict[int, str] = {}
        self._accepted: dict[int, Submission] = {}
        self._unanswered: dict[int, Submission] = {}
        self._latest: Submission | None = None
        for note in journal.read(self.id) if journal else ():
            self._recall(note)
        self.saw(match)

    def saw(self, match: Match) -> None:
        if match["hash"] not in self._hashes:
            self._note({"hash": match["hash"]})

    def decide(self, bot: Bot, match: Match) -> Submission:
        """Asks the bot once for each position.

        A retry keeps its nonce, or the server could fail requests until it liked the dice.
        So does the next run, as the last move of a killed one may still be on its way.
        """
        self.saw(match)
        # Read first, as the bot may change its argument.
        seq, seeded = match["seq"], match["seeded"]
        if self._latest and self._latest["seq"] == seq:
            self._unanswered[seq] = self._latest
            return self._latest
        try:
            move = bot(match)
            if not isinstance(move, dict):
                raise TypeError(f"A bot returns one of match['legal_moves'], not {move!r}.")
            # A copy that the bot cannot change later, and proof that it can be sent.
            move = json.loads(json.dumps(move, allow_nan=False))
        except BaseException as error:
            error.add_note(f"The bot was choosing a move in match {self.id} at seq {seq}.")
            raise
        submission = Submission(match=self.id, move=move, seq=seq)
        if not seeded:
            if seq not in self._nonces:
                self._note({"seq": seq, "nonce": secrets.token_hex(16)})
            submission["nonce"] = self._nonces[seq]
        self._latest = self._unanswered[seq] = submission
        return submission

    def accepted(self, submission: Submission, match: Match) -> None:
        self.saw(match)
        self._note({"accepted": self._unanswered.pop(submission["seq"])})

    def refused(self, submission: Submission, error: ApiError) -> bool:
        """Whether the move is worth sending again. Raises the error if it is the bot's fault."""
        if is_passing(error):
            return True
        if error.code not in _OVERTAKEN:
            move, seq = json.dumps(submission["move"]), submission["seq"]
            error.add_note(f"The bot chose {move} in match {self.id} at seq {seq}.")
            raise error
        del self._unanswered[submission["seq"]]
        return False

    def verify(self, match: Match, log: list[Entry]) -> None:
        verify(match, log, hashes=self._hashes, sent=self._accepted.values())
        # A move whose reply was lost need not be there. But nobody else can have moved for us.
        made = [
            submission
            for seq, submission in self._unanswered.items()
            if seq + 1 < len(log) and is_players_move(log[seq + 1])
        ]
        if made:
            verify(match, log, sent=made)

    def _note(self, note: Json) -> None:
        self._recall(note)
        if self._journal:
            self._journal.add(self.id, note)

    def _recall(self, note: Json) -> None:
        match note:
            case {"hash": seen}:
                self._hashes.add(seen)
            case {"seq": seq, "nonce": nonce}:
                self._nonces[seq] = nonce
            case {"accepted": submission}:
                self._accepted[submission["seq"]] = submission
