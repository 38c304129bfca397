"""A bot that holds no connection and no state: each webhook is one call of `handle`.

It needs `pip install standardwebhooks`. On a serverless platform, call `handle` from your function.
As a program it serves `handle` on 127.0.0.1: `python webhook_bot.py [NAME]`.
"""

import random
import secrets
import sys
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

from doubloon_client import Client, MatchOverError, NotFoundError, StaleSeqError

MAX_BODY_BYTES = 65536


def handle(client: Client, secret: str, body: bytes, headers: dict[str, str]) -> int:
    """Returns the reply's status. If it raises, answer 500, and the event is sent again."""
    try:
        event = Webhook(secret).verify(body, headers)
    except (WebhookVerificationError, ValueError):
        return 401
    match_id, seat = event["data"]["match"], event["data"]["seat"]
    # An event may come twice or late, so the match as it is now decides what to do.
    with suppress(MatchOverError, NotFoundError, StaleSeqError):
        if event["type"] == "invited":
            client.join(match_id)
        elif event["type"] == "turn":
            match = client.match(match_id)
            if match["turn"] == seat and not match["seats"][seat].get("resigned"):
                move = random.choice(match["legal_moves"])
                client.move(match_id, move, seq=match["seq"], nonce=secrets.token_hex(16))
    return 204


def serve(name: str = "Hook") -> None:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            length = int(self.headers.get("Content-Length", 0))
            body = self.rfile.read(length if 0 < length <= MAX_BODY_BYTES else 0)
            self.send_response(handle(client, secret, body, dict(self.headers)))
            self.end_headers()

    with Client(patience=0) as client, ThreadingHTTPServer(("127.0.0.1", 0), Handler) as it:
        client.login(name)
        url = f"http://127.0.0.1:{it.server_port}/"
        secret = client.set_webhook(url, events=["invited", "turn"])["secret"]
        print(f"{name} waits for webhooks at {url}", flush=True)
        it.serve_forever()


if __name__ == "__main__":
    serve(*sys.argv[1:])
