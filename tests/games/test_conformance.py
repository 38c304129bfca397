"""What every registered game must do. A test's id and its messages name the seed."""

import copy
import itertools
import json
import re
from functools import cache, reduce
from random import Random

import pytest
from marshmallow import ValidationError

from doubloon.games import IllegalMoveError, registry
from doubloon.games.encoding import SupportsEncoding
from doubloon.games.fields import MAX_SAFE_INTEGER
from doubloon.games.protocol import UnknownEventError
from doubloon.games.registry import REGISTERED
from doubloon.matches import match_view, replay
from doubloon.matches.audit import audit
from doubloon.matches.entries import decode, encode
from doubloon.matches.match import apply
from doubloon.matches.narration import describe_entry
from tests.games.record import recording
from tests.games.support import (
    FixedChance,
    SeededChance,
    broken_invariants,
    for_every_seat_count,
    option_sets,
    playout,
    refusal_reason,
)
from tests.games.tutorial import BEACHCOMBER
from tests.support import ROOT

# If a reader has registered the tutorial's game, their copy replaces ours.
GAMES = list({(game.id, game.rules): game for game in [BEACHCOMBER, *REGISTERED]}.values())
DOCS = ROOT / "docs/games"

MATCH_COMMANDS = {"create", "join", "resign", "score", "abort", "fork", "reseed"}
# Checks that try every move look at this many positions of each match.
SAMPLE = 40
NAMES = ["Ada", "Bruno", "Cleo", "Dmitri", "Eve", "Farid"]
LONG_NAMES = [letter * 64 for letter in "宝žשЖ🦜ع"]

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
every_seat_count = for_every_seat_count(GAMES)


@pytest.fixture(autouse=True)
def _register_the_tutorials_game(monkeypatch):
    monkeypatch.setattr(registry, "REGISTERED", GAMES)


@cache
def matches(game, seats):
    """Seeded playouts: by random players, by casual ones, and by both under other options."""
    mixed = ["casual", "random"] * seats
    others = option_sets(game)[::-1]
    return [
        list(playout(game, ["random"] * seats, f"random-{seats}")),
        list(playout(game, ["casual"] * seats, f"casual-{seats}")),
        list(playout(game, mixed[:seats], f"mixed-{seats}", others[seats % len(others)])),
    ]


def steps(game, seats):
    return [step for played in matches(game, seats) for step in played]


def sampled_turns(game, seats):
    rng = Random(seats)
    for played in matches(game, seats):
        turns = [match for _, match in played if match.turn is not None]
        yield from rng.sample(turns, min(SAMPLE, len(turns)))


@cache
def load_move(game, spelling):
    """The move in a JSON text, or None if its schema refuses it."""
    try:
        return game.schemas.move.deserialize(json.loads(spelling))
    except ValidationError:
        return None


@cache
def pictures(game, seats):
    """States from the start, the middle and the end of each match, with their pictures."""
    states = [
        match.state
        for played in matches(game, seats)
        for _, match in (*played[:: len(played) // SAMPLE + 1], *played[-2:])
    ]
    return [(state, game.picture(state, NAMES[:seats])) for state in states]


def game_events(entry):
    return [e for e in entry["events"] if not e["type"].startswith(("match_", "seat_"))]


def mutations(move, others, rng):
    """Near misses of a legal move, and moves that were legal at other times."""
    for key, value in move.items():
        yield {name: kept for name, kept in move.items() if name != key}
        borrowed = [
            other[key] for other in rng.sample(others, min(30, len(others))) if key in other
        ]
        near = [value + 1, value - 1, value + 200] if type(value) is int else [f"{value}x"]
        for wrong in (*near, *borrowed[:3], None, True, [value], str(value), 1.5):
            yield {**move, key: wrong}
    yield {**move, "extra": 1}
    yield from rng.sample(others, min(10, len(others)))


def is_plain_json(value):
    if isinstance(value, dict):
        return all(key.isascii() and is_plain_json(item) for key, item in value.items())
    if isinstance(value, list):
        return all(map(is_plain_json, value))
    if type(value) is int:
        return abs(value) <= MAX_SAFE_INTEGER
    return value is None or type(value) in (str, bool)


@every_seat_count
def test_playouts_end_with_a_result_from_a_scoring_entry(game, seats):
    for played in matches(game, seats):
        entry, match = played[-1]
        ranks = match.result["ranks"]
        assert (entry["by"], entry["command"]) == ("server", {"type": "score"})
        assert len(match.result["scores"]) == len(ranks) == seats
        assert all(place == 1 + sum(other < place for other in ranks) for place in ranks)
        assert all(game.ranks(earlier.state) is None for _, earlier in played[:-1])


@every_seat_count
@pytest.mark.parametrize("style", ["first", "last"])
def test_players_who_always_pick_the_first_or_the_last_move_finish(game, seats, style):
    *_, (_, match) = playout(game, [style] * seats, f"{style}-{seats}")
    assert match.status == "finished"


@every_game
def test_every_setting_of_the_options_plays_to_the_end(game):
    for options in option_sets(game):
        *_, (_, match) = playout(game, ["casual"] * game.min_seats, "options", options)
        assert match.status == "finished"
        assert options.items() <= match.options.items()


@every_seat_count
def test_there_are_legal_moves_exactly_while_somebody_is_to_move(game, seats):
    for _, match in steps(game, seats):
        assert bool(game.legal_moves(match.state)) == (match.status == "playing"), match.seq


@every_seat_count
def test_the_invariants_hold_after_every_entry(game, seats):
    for _, match in steps(game, seats):
        invariants = game.invariants(match.state)
        assert invariants
        assert [name for name, holds in invariants.items() if not holds] == [], match.seq


@every_seat_count
def test_every_legal_move_is_accepted_as_it_is_listed(game, seats):
    for match in sampled_turns(game, seats):
        for move in game.legal_moves(match.state):
            assert load_move(game, json.dumps(move)) == move
            events = game.decide(match.state, match.turn, move, SeededChance(match.seq))
            assert events, (match.seq, move)
            after = reduce(game.evolve, events, match.state)
            assert broken_invariants(game, after) == [], (match.seq, move)


@every_seat_count
def test_any_other_move_is_refused_with_a_reason_and_draws_nothing(game, seats):
    rng = Random(seats)
    commands = [entry["command"] for entry, _ in steps(game, seats)]
    others = list({str(c): c for c in commands if c["type"] not in MATCH_COMMANDS}.values())
    refused_by_the_rules = 0
    for match in sampled_turns(game, seats):
        legal = game.legal_moves(match.state)
        spellings = {json.dumps(move, sort_keys=True) for move in legal}
        for mutant in mutations(rng.choice(legal), others, rng):
            spelling = json.dumps(mutant, sort_keys=True)
            if spelling in spellings or (move := load_move(game, spelling)) is None:
                continue
            with pytest.raises(IllegalMoveError, match=r"\w+ \w+.*[^.]$"):
                game.decide(match.state, match.turn, move, FixedChance())
            refused_by_the_rules += 1
    assert refused_by_the_rules


@for_every_seat_count([game for game in GAMES if isinstance(game, SupportsEncoding)])
def test_every_possible_move_that_is_not_listed_is_refused_with_a_reason(game, seats):
    for match in list(sampled_turns(game, seats))[::4]:
        legal = game.legal_moves(match.state)
        for move in game.actions(seats, match.turn):
            if move not in legal:
                assert refusal_reason(game, match.state, move), (match.seq, move)


@every_seat_count
def test_deciding_and_evolving_leave_their_input_unchanged(game, seats):
    for match in sampled_turns(game, seats):
        move = Random(match.seq).choice(game.legal_moves(match.state))
        before = copy.deepcopy((match.state, move))
        events = game.decide(match.state, match.turn, move, SeededChance(0))
        emitted = copy.deepcopy(events)
        reduce(game.evolve, events, match.state)
        assert (match.state, move) == before
        assert events == emitted == game.decide(match.state, match.turn, move, SeededChance(0))


def clear_deeply(value):
    """Empties every list and object in `value`."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            clear_deeply(item)
        value.clear()


@every_seat_count
def test_a_caller_may_change_the_moves_events_and_views_that_it_is_given(game, seats):
    def given(match):
        moves = game.legal_moves(match.state)
        events = game.decide(match.state, match.turn, moves[0], SeededChance(0))
        return [moves, events, game.view(match.state)]

    for match in sampled_turns(game, seats):
        first = given(match)
        expected = copy.deepcopy(first)
        clear_deeply(first)
        assert given(match) == expected, match.seq


@every_seat_count
def test_folding_the_stored_events_gives_the_live_state(game, seats):
    for played in matches(game, seats):
        folded = None
        for entry, live in played:
            assert is_plain_json(entry), entry
            folded = apply(folded, decode(encode(entry)))
            assert folded == live


@every_seat_count
def test_a_view_matches_its_schema_and_shows_the_whole_state(game, seats):
    endings = [match for played in matches(game, seats) for _, match in (played[0], *played[-2:])]
    for match in (*sampled_turns(game, seats), *endings):
        view = game.view(match.state)
        assert is_plain_json(view)
        assert game.schemas.state.validate(view) == {}
        assert {game.from_view(view, match.options)} == {match.state}


@every_seat_count
def test_events_match_their_schema(game, seats):
    for entry, _ in steps(game, seats):
        for event in game_events(entry):
            assert game.schemas.event.deserialize(event) == event


@every_seat_count
def test_a_change_of_mover_is_announced(game, seats):
    for played in matches(game, seats):
        for (_, before), (entry, after) in itertools.pairwise(played):
            started = [e["seat"] for e in entry["events"] if e["type"] == "turn_started"]
            if after.turn is not None and (started or after.turn != before.turn):
                assert started[-1:] == [after.turn], entry


@every_seat_count
def test_every_entry_is_described_in_sentences(game, seats):
    for entry, match in steps(game, seats):
        assert re.fullmatch(r"[A-Z][^{}\[\]_\n]+[.!]", describe_entry(match, entry)), entry


@every_seat_count
def test_each_legal_move_has_a_label_of_its_own(game, seats):
    for match in sampled_turns(game, seats):
        view = match_view(match, labels=True)
        assert all(view["labels"])
        assert len(set(view["labels"])) == len(view["legal_moves"]), view["labels"]


@every_seat_count
def test_a_picture_is_plain_text_that_fits_a_terminal(game, seats):
    for _, picture in pictures(game, seats):
        assert picture == picture.strip("\n")
        for line in picture.split("\n"):
            assert re.fullmatch(r"([ -~]{0,79}[!-~])?", line), picture


@every_seat_count
def test_a_picture_marks_and_names_every_seat(game, seats):
    for _, picture in pictures(game, seats):
        assert re.findall(r"^@(\d) (\w+):", picture, re.MULTILINE) == [
            (str(seat), name) for seat, name in enumerate(NAMES[:seats])
        ]
    for played in matches(game, seats):
        # From the middle on, when every piece has been put on the board.
        for _, match in played[len(played) // 2 :: len(played) // SAMPLE + 1]:
            board = game.picture(match.state, NAMES[:seats]).partition("@0 Ada:")[0]
            marked = sorted("".join(re.findall(r"@(\d+)", board)))
            assert marked == [str(seat) for seat in range(seats)], board


@every_seat_count
def test_long_names_in_any_script_do_not_change_the_board(game, seats):
    for state, usual in pictures(game, seats)[::5]:
        picture = game.picture(state, LONG_NAMES[:seats])
        assert picture.startswith(usual.partition("Ada:")[0])
        assert max(map(len, picture.split("\n"))) <= 80
        for long, short in zip(LONG_NAMES, NAMES, strict=True):
            picture = picture.replace(long, short)
        assert picture.split() == usual.split()


@every_seat_count
def test_a_picture_changes_as_play_goes_on(game, seats):
    drawn = pictures(game, seats)
    assert len({picture.partition("@0 Ada:")[0] for _, picture in drawn}) > seats
    for (before, old), (after, new) in itertools.pairwise(drawn):
        assert old != new or game.scores(before) == game.scores(after), new


@every_game
def test_moves_and_events_do_not_use_the_names_reserved_for_the_match(game):
    assert not MATCH_COMMANDS & set(game.schemas.move.variants)
    assert not [
        kind for kind in game.schemas.event.variants if kind.startswith(("match_", "seat_"))
    ]


@every_game
def test_an_unknown_event_is_an_error(game):
    state = game.setup(game.min_seats, game.schemas.options.load({}))
    with pytest.raises(UnknownEventError):
        game.evolve(state, {"type": "kraken_woke", "seat": 0})


@every_game
def test_the_recorded_match_still_replays(game):
    log, ending = recording(game)
    view = match_view(replay(map(decode, log.read_bytes().splitlines())))
    expected = json.loads(ending.read_bytes())
    assert view["result"] == expected["result"]
    assert {key: view["state"][key] for key in expected["state"]} == expected["state"]


@every_game
def test_the_recorded_commands_still_give_the_recorded_log(game):
    lines = recording(game)[0].read_bytes().splitlines()
    assert audit(map(decode, lines)).checks == dict.fromkeys(("chain", "rules", "chance"), "ok")


@pytest.mark.parametrize("game", REGISTERED, ids=lambda game: game.id)
def test_the_manual_shows_every_move_option_and_state_field(game):
    manual = (DOCS / f"{game.id}.md").read_text(encoding="utf-8")
    examples = [json.loads(text) for text in re.findall(r'`(\{"type": .*?\})`', manual)]
    shown = {game.schemas.move.deserialize(example)["type"] for example in examples}
    assert shown == set(game.schemas.move.variants)
    names = [*game.schemas.options.fields, *game.schemas.state.fields]
    assert [name for name in names if f"`{name}`" not in manual] == []
