"""`play`: one match, played with a guest seat's token."""

from contextlib import closing
from functools import partial

from doubloon_client.client import on_resignation
from doubloon_client.errors import ApiError, VerificationError, is_transient
from doubloon_client.messages import report_result
from doubloon_client.models import Bot, Json, Match, Submission, is_over, is_to_move
from doubloon_client.pool import Transport
from doubloon_client.runner.channel import KEEPALIVE_SECONDS, Channel, Message, SocketClient
from doubloon_client.runner.evidence import Evidence
from doubloon_client.runner.match_record import MatchRecord
from doubloon_client.runner.outages import with_retries


def play(
    bot: Bot,
    match_id: str,
    *,
    seat: int,
    token: str,
    url: str | None = None,
    transport: Transport | None = None,
) -> Match:
    """Plays a guest's seat to the end, verifies the log and returns the ended match.

    It needs no registered player, which suits seeded matches and forks. It retries as `run` does,
    and raises any other error at once.
    """
    with SocketClient(url, patience=0, transport=transport) as client:
        match = with_retries(lambda: client.match(match_id), first_contact=True)
        guests = [number for number, it in enumerate(match["seats"]) if it["kind"] == "guest"]
        if seat not in guests:
            raise ValueError(f"Seat {seat} is no guest's. The guests have the seats {guests}.")
        record, evidence = MatchRecord(match, int(seat)), Evidence(client)

        def note_resignation(resigned: str, with_token: str | None) -> None:
            if (resigned, with_token) == (match_id, token):
                record.note_resignation()

        if not is_over(match):
            record.observe(match["seq"], match["hash"])
            with closing(client.channel(token=token)) as channel, on_resignation(note_resignation):
                match = _play_to_the_end(bot, record, _FollowedMatch(channel, match_id))
            record.observe(match["seq"], match["hash"])
        with_retries(lambda: evidence.add_end(record, match))
        log = with_retries(lambda: client.log(match_id))
        try:
            findings = record.verify(match, log)
        except VerificationError as error:
            error.add_note(evidence.save(record.id, record.receipts, log))
            raise
    report_result(match, record.seat, *findings)
    return match


class _FollowedMatch:
    """A match on the socket. A call that fails can be repeated, and reconnects if it must."""

    def __init__(self, channel: Channel, match_id: str) -> None:
        self._channel, self._id = channel, match_id
        self._following = False
        self._position: Match | None = None
        self._refusal: ApiError | None = None

    def next_position(self) -> Match:
        """The newest position. It waits for one that it has not returned since the last follow."""
        while not self._position:
            if refusal := self._refusal:
                self._refusal = None
                raise refusal
            self._follow()
            self._receive()
        position, self._position = self._position, None
        return position

    def move(self, submission: Submission) -> Json:
        """Returns the server's acknowledgement."""
        self._follow()
        self._channel.send_move(submission)
        while not (reply := self._receive()):
            pass
        if error := reply.error:
            # Following again pushes the position, even if it has not changed or has gone back.
            self._following = self._following and is_transient(error)
            raise error
        if self._position and self._position["seq"] < reply.body["seq"]:
            self._position = None
        return reply.body

    def _follow(self) -> None:
        if self._channel.open() or not self._following:
            self._channel.send({"op": "follow", "match": self._id})
            self._following, self._refusal = True, None

    def _receive(self) -> Message | None:
        """Returns the reply to a move, if one came."""
        reply = None
        for message in self._channel.receive(KEEPALIVE_SECONDS):
            if message.request and message.request["op"] == "move":
                reply = message
            elif error := message.error:
                self._following = False
                # A match that was deleted may be back by now. The next follow's reply tells.
                self._refusal = error if message.request or is_transient(error) else None
            elif message.body.get("push") == "match":
                self._position = message.body["match"]
        return reply


def _play_to_the_end(bot: Bot, record: MatchRecord, followed: _FollowedMatch) -> Match:
    while not is_over(match := with_retries(followed.next_position)):
        record.observe(match["seq"], match["hash"])
        if is_to_move(match, record.seat):
            sent = record.choose_move(bot, match)
            try:
                reply = with_retries(partial(followed.move, sent))
            except ApiError as error:
                # `with_retries` has given up on this error, so there is no point in resending.
                if record.should_resend(sent, error):
                    raise
            else:
                record.note_accepted(sent, reply.get("receipt"))
                record.observe(reply["seq"], reply["hash"])
    return match
