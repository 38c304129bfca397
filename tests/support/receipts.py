"""A server's key, and its receipts for made-up logs."""

import json

from doubloon.matches.audit.boundaries import match_of
from doubloon.matches.receipts import Signer
from tests.games.support import START_TIME_MS

SERVER = Signer(b"s" * 32)
STRANGER = Signer(b"x" * 32)
KEY_SET = json.dumps({"keys": [SERVER.public_key]})


def receipt_for(log, seq=-1, signer=SERVER, at=START_TIME_MS):
    return signer.sign(match_of(log), log[seq]["seq"], log[seq]["hash"], at)
