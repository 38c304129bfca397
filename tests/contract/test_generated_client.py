"""A client that stock openapi-python-client makes of openapi.yaml, with no settings or edits."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from importlib import import_module
from io import BytesIO
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from tests.contract.description import DOCUMENT, OPERATION_IDS, PATH
from tests.support.logs import GAME_IDS
from tests.support.waiting import TIMEOUT_SECONDS, eventually

PACKAGE = "generated_doubloon"


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder, tools = tmp_path_factory.mktemp("client"), Path(sys.executable).parent
    command = [tools / "openapi-python-client", "generate", "--fail-on-warning", "--meta", "none"]
    done = subprocess.run(
        [*command, "--path", PATH, "--output-path", folder / PACKAGE],
        # The generator runs ruff on what it writes.
        env=os.environ | {"PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield SimpleNamespace(
            client=import_module(f"{PACKAGE}.client"),
            models=import_module(f"{PACKAGE}.models"),
            types=import_module(f"{PACKAGE}.types"),
            endpoints={
                path.stem: import_module(f"{PACKAGE}.api.{path.parent.name}.{path.stem}")
                for path in (folder / PACKAGE / "api").glob("*/[!_]*.py")
            },
        )


@pytest.fixture
def call(generated, server):
    """Calls an endpoint, checks that its model round-trips to the reply, and returns the model."""
    clients, opened = {}, ExitStack()
    settings = {
        "base_url": server.url,
        "timeout": 2 * TIMEOUT_SECONDS,
        "httpx_args": {"trust_env": False},
        "raise_on_unexpected_status": True,
    }

    def connect(token):
        if token is None:
            return generated.client.Client(**settings)
        return generated.client.AuthenticatedClient(token=token, **settings)

    def call(name, *path, token=None, **arguments):
        if token not in clients:
            clients[token] = opened.enter_context(connect(token))
        reply = generated.endpoints[name].sync_detailed(*path, client=clients[token], **arguments)
        if not isinstance(reply.parsed, str):
            assert reply.parsed.to_dict() == json.loads(reply.content)
        return reply.parsed

    with opened:
        yield call


def test_the_client_has_every_operation_and_every_object(generated):
    assert set(generated.endpoints) == set(OPERATION_IDS)
    objects = {name for name, it in DOCUMENT["components"]["schemas"].items() if "properties" in it}
    assert objects <= set(generated.models.__all__)


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_client_plays_a_whole_match(generated, call, game):
    models, random, title = generated.models, Random(game), game.title().replace("-", "")
    guest = models.NewSeatGuest(models.NewSeatGuestKind.GUEST, name="Ada")
    ai = models.NewSeatAi(models.NewSeatAiKind.AI)
    terms = models.NewMatch(models.NewMatchGame(game), [guest, ai], seed="generated")
    match = call("create_match", body=terms)
    token, moves = match.tokens[0], 0

    while match.status != models.MatchStatus.FINISHED:
        assert isinstance(match.state, getattr(models, f"{title}State"))
        assert not match.additional_properties
        assert not match.state.additional_properties
        assert not match.options.additional_properties
        if match.turn == 0:
            move = models.NewMove(random.choice(match.legal_moves), seq=match.seq)
            match = call("make_move", match.id, token=token, body=move, text=True)
            assert isinstance(match, models.ChangedMatch), match
            assert match.entries[0].command.to_dict() == move.move.to_dict()
            moves += 1
        else:
            seq = match.seq
            match = call("get_match", match.id, token=token, wait=TIMEOUT_SECONDS)
            assert match.seq > seq, "the match has stalled"

    assert moves > 5
    last = call("get_events", match.id, after=match.seq - 1).entries[0].events[-1]
    assert isinstance(last, models.MatchEventMatchFinished)
    assert last.result == match.result
    log = generated.types.File(BytesIO(call("get_log", match.id).encode()))
    audit = call("audit_log", body=log, head=match.hash_)
    assert (audit.valid, audit.complete, audit.entries) == (True, True, match.seq + 1)


def test_the_client_makes_a_bots_calls_and_parses_errors(generated, call):
    models = generated.models
    keys = {it: call("register_player", body=models.NewPlayer(it)).key for it in ("Ada", "Bo")}
    for key in keys.values():
        call("enter_queue", token=key, body=models.NewTicket(models.NewTicketGame.VIGO, 2))
    [id] = eventually(lambda: call("get_turns", token=keys["Ada"]).live, "the pairing")
    match = call("get_match", id)
    key = keys[match.seats[match.turn].name]
    [match] = call("get_turns", token=key).matches

    moves = [models.BatchMove(it, match.legal_moves[0], seq=match.seq) for it in (id, "missing")]
    made, refused = call("make_moves", token=key, body=models.Batch(moves)).results
    assert made.match.seq == match.seq + 1
    assert refused.problem.code == "not_found"
    assert call("register_player", body=models.NewPlayer("ADA")).code == "name_taken"
