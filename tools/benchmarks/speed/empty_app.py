"""The app that empty_route.py serves. It imports nothing of ours."""

from flask import Flask

app = Flask(__name__)


@app.post("/v1/matches/<match_id>/moves")
def make_move(match_id: str) -> dict[str, str]:
    return {}
