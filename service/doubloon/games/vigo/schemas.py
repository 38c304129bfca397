"""The JSON shapes of the options, moves, events and state."""

from doubloon.games.fields import (
    Field,
    Tagged,
    array,
    boolean,
    choice,
    integer,
    nested,
    nullable,
    optional,
    record,
    signed,
    variant,
)
from doubloon.games.protocol import Schemas
from doubloon.games.vigo.board import DIRECTIONS, LINES
from doubloon.games.vigo.tiles import COLOURS, KINDS


def _seat() -> Field:
    return integer("The player's seat.")


def _point() -> dict[str, Field]:
    return {
        "x": integer("The column: 0 to 11, from the west."),
        "y": integer("The row: 0 to 8, from the north."),
    }


def _heading() -> dict[str, Field]:
    return {
        "direction": choice(DIRECTIONS, "North is `y` - 1 and east is `x` + 1."),
        "distance": integer("In squares: 1 to 6."),
    }


def _scored() -> dict[str, Field]:
    return {"points": signed("What this scores."), "score": signed("The player's new total.")}


def _id() -> Field:
    return integer("The square the tile started on: `y` * 12 + `x`.")


def _kind(description: str = "The game's `kinds` say what each is.") -> Field:
    return choice(KINDS, description)


_OPTIONS = record("VigoOptions", "Vigo has no options.")

_MOVE = Tagged(
    "VigoMove",
    {
        "place": variant("Put your ship on a free square and take its tile.", **_point()),
        "sail": variant("Turn over the tiles passed, and take the one reached.", **_heading()),
        "dolphin": variant("Move to any square without a ship and take its tile.", **_point()),
        "wave": variant(
            "Turn over every tile of a row or a column. Give one of the two.",
            row=optional(integer("A `y`: 0 to 8.")),
            column=optional(integer("An `x`: 0 to 11.")),
        ),
        "pirate": variant(
            "Take a tile from another player.",
            seat=integer("The seat to rob."),
            tile=integer("The id of a tile that it holds."),
        ),
        "add": variant(
            "Put a piece in the chest being built.", tile=integer("The id of a piece you hold.")
        ),
        "build": variant("Score the chest, with the held keys that match its locks."),
        "discard": variant(
            "Give up a tile when holding more than 9.", tile=integer("The id of a tile you hold.")
        ),
        "end_turn": variant("End your turn, after sailing and with 9 tiles or fewer."),
    },
)

_TILE = record("VigoTile", "A tile that has left the board.", id=_id(), kind=_kind())

_TURNED_TILE = record(
    "VigoTurnedTile",
    "A tile that has just been turned over.",
    id=_id(),
    kind=_kind(),
    face_up=boolean("How it lies now."),
)


def _tiles(description: str) -> Field:
    return array(nested(_TILE), description)


_EVENT = Tagged(
    "VigoEvent",
    {
        "round_started": variant("A round begins.", round=integer("From 1.", least=1)),
        "turn_started": variant(
            "A player's turn begins.",
            seat=_seat(),
            phase=choice(["place", "sail"], "`place` during set-up."),
        ),
        "ship_placed": variant("A ship is put on the board.", seat=_seat(), **_point()),
        "ship_sailed": variant(
            "A ship sails, and stops on `x`, `y`.", seat=_seat(), **_heading(), **_point()
        ),
        "tiles_turned": variant(
            "A ship or a wave turns tiles over.",
            tiles=array(nested(_TURNED_TILE), "In the order turned."),
        ),
        "tile_taken": variant(
            "A player takes the tile under their ship.",
            seat=_seat(),
            tile=nested(_TILE, "The tile taken."),
        ),
        "dolphin_played": variant(
            "A dolphin carries a ship to `x`, `y`.",
            seat=_seat(),
            tile=nested(_TILE, "The dolphin, which leaves the game."),
            **_point(),
        ),
        "wave_played": variant(
            "A wave runs along a row or a column.",
            seat=_seat(),
            tile=nested(_TILE, "The wave, which leaves the game."),
            line=choice(LINES, "Which way it runs."),
            number=integer("The row's `y` or the column's `x`."),
        ),
        "pirate_played": variant(
            "A pirate takes a tile from another player.",
            seat=_seat(),
            tile=nested(_TILE, "The pirate, which leaves the game."),
            victim=integer("The seat robbed."),
            loot=nested(_TILE, "The tile that changes hands."),
        ),
        "sailboat_scored": variant(
            "A sailboat just taken is scored.",
            seat=_seat(),
            tile=nested(_TILE, "The sailboat, which is set aside."),
            number=integer("How many all players have now taken.", least=1),
            **_scored(),
        ),
        "bonus_scored": variant("The bonus for the sixth sailboat.", seat=_seat(), **_scored()),
        "piece_added": variant(
            "A piece goes in the chest being built.", seat=_seat(), tile=nested(_TILE, "The piece.")
        ),
        "chest_built": variant(
            "A chest is scored, and its tiles leave the game.",
            seat=_seat(),
            pieces=_tiles("In the order added."),
            keys=_tiles("The held keys that match its locks."),
            worth=integer("The sum for its pieces and opened locks."),
            multiplier=integer("The size of its largest group of like treasures.", least=1),
            **_scored(),
        ),
        "tile_discarded": variant(
            "A player over the limit gives up a tile.",
            seat=_seat(),
            tile=nested(_TILE, "The tile, which leaves the game."),
        ),
        "turn_ended": variant(
            "A player's turn ends.",
            seat=_seat(),
            automatic=boolean("It ended by itself, with nothing left to choose."),
        ),
        "play_stopped": variant(
            "The final count is due.",
            reason=choice(
                ["last_sailboat", "idle_rounds"],
                "The sixth sailboat was taken, or no tile left the board for 12 rounds.",
            ),
        ),
        "held_tiles_counted": variant(
            "A player's final count.", seat=_seat(), tiles=_tiles("Those still held."), **_scored()
        ),
        "players_ranked": variant(
            "The game is over.", ranks=array(integer(least=1), "By seat; 1 is best.")
        ),
    },
)

_BOARD_TILE = record(
    "VigoBoardTile",
    "A tile on the board.",
    id=_id(),
    kind=nullable(_kind("Null until the tile has been seen; kept when it is turned down again.")),
    face_up=boolean("If false, a client for people draws the tile's back."),
)

_SQUARE = record("VigoSquare", "A square of the board.", **_point())

_PLAYER = record(
    "VigoPlayer",
    "One seat's ship, tiles and points.",
    colour=choice(COLOURS, "Fixed by the seat."),
    ship=nullable(nested(_SQUARE, "Null until placed.")),
    held=_tiles("In the order they came, with any in the chest being built."),
    score=signed("10 a sailboat, plus `chests`, `bonus` and `final_count`."),
    sailboats=integer("How many this player has taken."),
    chests=array(integer(), "The points of each chest built."),
    bonus=integer("60 for taking the sixth sailboat, else 0."),
    final_count=signed("The points for tiles held at the end; 0 until then."),
)

_STATE = record(
    "VigoState",
    "A position in Vigo.",
    round=integer("From 1; 0 is the set-up."),
    idle_rounds=integer(
        "Rounds begun since a tile left the board. Play stops when a round ends with this at 12."
    ),
    phase=choice(["place", "sail", "build", "over"], "`build` is all of a turn after sailing."),
    turn=nullable(integer("The seat to move.")),
    board=array(
        array(nullable(nested(_BOARD_TILE))), "As `board[y][x]`; null where the tile is gone."
    ),
    players=array(nested(_PLAYER), "By seat."),
    event_played=boolean("Whether an event has been played this turn."),
    just_taken=nullable(
        nested(_TILE, "Taken from the board by this turn's last move. An event may be played now.")
    ),
    chest=_tiles("The pieces added so far to the chest being built."),
    out=_tiles("Played, built and discarded tiles and sailboats, in the order they left the game."),
    ranks=nullable(array(integer(least=1), "By seat, once the game is over.")),
)

SCHEMAS = Schemas(options=_OPTIONS, move=_MOVE, event=_EVENT, state=_STATE)
