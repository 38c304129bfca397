"""`play`: one match, played with a guest seat's token."""

from doubloon_client.client import LONG_POLL_SECONDS, Client, on_resignation
from doubloon_client.errors import ApiError
from doubloon_client.messages import report_result
from doubloon_client.models import Bot, Match, is_over, is_to_move
from doubloon_client.pool import Transport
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
    with Client(url, patience=0, transport=transport) as client:
        match = with_retries(lambda: client.match(match_id), first_contact=True)
        guests = [number for number, it in enumerate(match["seats"]) if it["kind"] == "guest"]
        if seat not in guests:
            raise ValueError(f"Seat {seat} is no guest's. The guests have the seats {guests}.")
        record = MatchRecord(match, seat)

        def note_resignation(resigned: str, with_token: str | None) -> None:
            if (resigned, with_token) == (match_id, token):
                record.note_resignation()

        with on_resignation(note_resignation):
            while not is_over(match):
                match = _advance(client, bot, record, match, token)
        findings = record.verify(match, with_retries(lambda: client.log(match_id)))
    report_result(match, seat, *findings)
    return match


def _advance(client: Client, bot: Bot, record: MatchRecord, match: Match, token: str) -> Match:
    """Moves if it is the bot's turn, or else waits for a new entry. Returns the newer match."""
    seq = match["seq"]
    record.observe(match)
    if is_to_move(match, record.seat):
        sent = record.choose_move(bot, match)
        move, nonce = sent["move"], sent.get("nonce")
        try:
            match = with_retries(
                lambda: client.move(record.id, move, seq=seq, nonce=nonce, token=token)
            )
        except ApiError as error:
            # `with_retries` has given up on this error, so there is no point in resending.
            if record.should_resend(sent, error):
                raise
        else:
            record.note_accepted(sent)
            return match
    return with_retries(lambda: client.match(record.id, after=seq, wait=LONG_POLL_SECONDS))
