"""One match, played with a seat's token."""

from doubloon_client._backoff import patiently
from doubloon_client._client import WAIT_SECONDS, Client
from doubloon_client._errors import ApiError
from doubloon_client._output import tell_ending
from doubloon_client._pool import Transport
from doubloon_client._resignations import listening
from doubloon_client._shapes import Bot, Match, is_over, is_to_move
from doubloon_client._witness import Witness


def play(
    bot: Bot,
    match_id: str,
    *,
    seat: int,
    token: str,
    url: str | None = None,
    transport: Transport | None = None,
) -> Match:
    """Plays a guest's seat to the end, verifies the log and gives the ended match.

    It needs no player, so it serves for seeded matches and forks. It fails and retries as `run`.
    """
    with Client(url, patience=0, transport=transport) as client:
        match = patiently(lambda: client.match(match_id), first_contact=True)
        guests = [number for number, it in enumerate(match["seats"]) if it["kind"] == "guest"]
        if seat not in guests:
            raise ValueError(f"Seat {seat} is no guest's. The guests have the seats {guests}.")
        witness = Witness(match, seat)

        def note_resignation(resigned: str, with_token: str | None) -> None:
            if (resigned, with_token) == (match_id, token):
                witness.note_resignation()

        with listening(note_resignation):
            while not is_over(match):
                match = _advance(client, bot, witness, match, token)
        findings = witness.verify(match, patiently(lambda: client.log(match_id)))
    tell_ending(match, seat, *findings)
    return match


def _advance(client: Client, bot: Bot, witness: Witness, match: Match, token: str) -> Match:
    seq = match["seq"]
    witness.saw(match)
    if is_to_move(match, witness.seat):
        sent = witness.decide(bot, match)
        move, nonce = sent["move"], sent.get("nonce")
        try:
            match = patiently(
                lambda: client.move(witness.id, move, seq=seq, nonce=nonce, token=token)
            )
        except ApiError as error:
            # Whatever is worth repeating has been repeated.
            if witness.refused(sent, error):
                raise
        else:
            witness.accepted(sent)
            return match
    return patiently(lambda: client.match(witness.id, after=seq, wait=WAIT_SECONDS))
