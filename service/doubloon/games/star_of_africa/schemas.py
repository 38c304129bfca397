"""The JSON shapes of the options, moves, events and state."""

from typing import Any, get_args

from marshmallow import Schema, ValidationError, validate, validates_schema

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
    text,
    variant,
)
from doubloon.games.protocol import Json, Schemas
from doubloon.games.star_of_africa.components import DIE_SIDES, GEM_VALUES, TOKEN_COUNTS
from doubloon.games.star_of_africa.state import Phase


class StarOfAfricaOptions(Schema):
    """House rules for Star of Africa. `work_passage` and `free_sailing` cannot both be off."""

    work_passage = optional(
        boolean("A broke player on an island may spend a turn working for a boat ticket."), True
    )
    free_sailing = optional(
        boolean("A broke player in any port may sail for free, at 2 steps a turn."), True
    )
    robbing = optional(
        boolean("Players may rob each other, and winning takes both the diamond and a visa."), False
    )
    max_rounds = optional(
        integer("The match stops after this many rounds.", least=20, most=1000), 300
    )

    @validates_schema
    def _require_a_way_off_the_islands(self, options: Json, **kwargs: Any) -> None:
        if not options["work_passage"] and not options["free_sailing"]:
            why = "At least one of work_passage and free_sailing must be on."
            raise ValidationError({"work_passage": [why], "free_sailing": [why]})


def _spot(description: str) -> Field:
    # Accepts any short string, so that the rules can explain what is wrong with an unknown spot.
    return text(description, validate.Length(max=64))


def _by() -> Field:
    return choice(["land", "sea"], "The way of travel.")


def _steps() -> Field:
    return integer("The length of the move, unless it stops on a place.", least=1, most=DIE_SIDES)


def _take() -> Field:
    return choice(["diamond", "money"], "The loot.")


def _victim() -> Field:
    return integer("The victim's seat.")


def _hazard() -> Field:
    return choice(["pirates", "bedouins"], "Who holds the dot.")


def _pace(description: str) -> Field:
    return choice(["rolled", "slow"], description)


def _ranks() -> Field:
    return array(integer(least=1), "By seat, 1 best, once the match is scored.")


def _player_event(description: str, /, **members: Field) -> tuple[str, dict[str, Field]]:
    return variant(description, seat=integer("The player's seat."), **members)


def _place_event(description: str, /, **members: Field) -> tuple[str, dict[str, Field]]:
    return _player_event(description, place=_spot("Where the player is."), **members)


_MOVE = Tagged(
    "StarOfAfricaMove",
    {
        "start": variant("Choose a home to start in.", place=_spot("`cairo` or `tangier`.")),
        "travel": variant("Declare the way of travel, pay any fare, and roll.", by=_by()),
        "go": variant("Choose where the move ends.", to=_spot("A place, junction or dot.")),
        "fly": variant("Fly along one air route, for 3000.", to=_spot("The other end.")),
        "buy_token": variant("Turn the token here, for 1000."),
        "try_token": variant("Roll for the token here: 4, 5 or 6 turns it."),
        "work": variant("Spend the turn earning a boat ticket."),
        "rob": variant("Try to rob a player on your spot.", seat=_victim(), take=_take()),
        "end_turn": variant("After arriving, decline the token or a robbery."),
    },
)

_EVENT = Tagged(
    "StarOfAfricaEvent",
    {
        "home_chosen": _place_event("A player picks a home to start in."),
        "first_player_drawn": _player_event("This player will open every round."),
        "round_started": variant("A round begins.", round=integer("From 1.", least=1)),
        "turn_started": _player_event("A player's turn begins, or their turn to choose a home."),
        "turn_missed": _player_event("The turn of a detained player passes with no move."),
        "die_rolled": _player_event(
            "A player rolls the die.",
            die=integer("What it shows.", least=1, most=DIE_SIDES),
            purpose=choice(
                ["travel", "escape", "token", "robbery", "defence"], "What the roll is for."
            ),
        ),
        "voyage_started": _place_event(
            "A player boards a boat.",
            fare=choice(["money", "ticket", "free"], "How it is paid for. A ticket is used up."),
            price=integer("The money paid."),
            pace=_pace("How the boat moves: by the die, or 2 steps a turn."),
        ),
        "voyage_ended": _place_event("A player's boat reaches a place."),
        "travel_started": _player_event(
            "A player must now choose where to go.", by=_by(), steps=_steps()
        ),
        "player_moved": _player_event(
            "A player moves by land or sea.",
            by=_by(),
            origin=_spot("The spot left."),
            to=_spot("The spot reached."),
            path=array(_spot(""), "Every spot entered, in order, ending with `to`."),
        ),
        "player_flew": _player_event(
            "A player flies.",
            origin=_spot("The place left."),
            to=_spot("The place reached."),
            price=integer("The money paid."),
        ),
        "ticket_earned": _place_event("A player works, and gets a ticket for a voyage from here."),
        "ticket_lapsed": _place_event("A player leaves by land or air, and loses their ticket."),
        "player_trapped": _player_event(
            "A player ends a move on a hazard.", spot=_spot("The dot."), hazard=_hazard()
        ),
        "player_escaped": _player_event("A trapped player gets free.", hazard=_hazard()),
        "escape_failed": _player_event("A trapped player stays trapped.", hazard=_hazard()),
        "prize_paid": _place_event(
            "The first player to reach Cape Town is paid.", amount=integer("The prize.")
        ),
        "visa_issued": _place_event("With robbing, Cape Town hands out a visa from the bank."),
        "token_bought": _place_event(
            "A player pays to turn a token.", price=integer("The money paid.")
        ),
        "try_failed": _place_event("A player's roll is too low to turn the token."),
        "token_turned": _place_event(
            "A token is revealed and leaves the board.",
            token=choice(TOKEN_COUNTS, "What it is."),
            kept=boolean("Whether the player now holds it. If not, it is in the bank."),
        ),
        "gem_sold": _player_event(
            "A player is paid for the gem they turned.",
            token=choice(GEM_VALUES, "The gem."),
            amount=integer("The money received."),
            doubled=boolean("Whether `amount` is the Gold Coast's double price."),
        ),
        "money_lost": _player_event(
            "A robber token sends a player's money to the bank.", amount=integer("All they had.")
        ),
        "player_detained": _place_event("A blank on the Slave Coast will cost the next turn."),
        "robbery_tried": _player_event("A player attacks another.", victim=_victim(), take=_take()),
        "robbery_failed": _player_event("The robber's die is not the higher.", victim=_victim()),
        "money_stolen": _player_event(
            "A robbery of money succeeds.", victim=_victim(), amount=integer("The money taken.")
        ),
        "diamond_stolen": _player_event("A robbery of the diamond succeeds.", victim=_victim()),
        "action_declined": _player_event("After arriving, a player declines a token or a robbery."),
        "race_won": _place_event(
            "A player is home and wins. Scoring is due.",
            diamond=boolean("Whether they hold the diamond."),
            visa=boolean("Whether they hold a visa."),
        ),
        "round_limit_reached": variant(
            "The last round is over. Scoring is due.", rounds=integer("How many were played.")
        ),
        "players_ranked": variant("The game is over.", ranks=_ranks()),
    },
)

_PLAYER = record(
    "StarOfAfricaPlayer",
    "One seat's traveller.",
    spot=nullable(_spot("A place, junction or dot; null until a home is chosen.")),
    money=integer("Whole thousands. A player with 0 is broke."),
    diamond=boolean("Holds the diamond."),
    visa=boolean("Holds a visa."),
    ticket=boolean("Holds a ticket for a voyage from this place."),
    voyage=nullable(_pace("The pace of the voyage under way; null ashore.")),
    trapped=boolean("Held by pirates or bedouins."),
    misses_turn=boolean("Will miss their next turn."),
)

_TRAVEL = record("StarOfAfricaTravel", "A move that awaits its `go`.", by=_by(), steps=_steps())

_TOKENS = record(
    "StarOfAfricaTokens",
    "How many tokens there are of each kind.",
    **{token: integer(f"Of {count} in all.", most=count) for token, count in TOKEN_COUNTS.items()},
)

_STATE = record(
    "StarOfAfricaState",
    "A position in Star of Africa.",
    round=integer("From 1; 0 while homes are chosen."),
    first_player=nullable(integer("The seat that opens every round, once drawn.")),
    turn=nullable(integer("The seat to move; null once play is over.")),
    phase=choice(get_args(Phase), "What the seat to move must decide."),
    travel=nullable(nested(_TRAVEL, "In the `go` phase, else null.")),
    robbery_tried=boolean("Whether this turn's one robbery is spent."),
    players=array(nested(_PLAYER), "By seat."),
    face_down=array(_spot(""), "The places that still have a token."),
    unturned=nested(_TOKENS, "What the face-down tokens are between them."),
    bank=nested(_TOKENS, "The turned tokens that nobody holds."),
    diamond_found=boolean("Whether the diamond has been turned."),
    prize_paid=boolean("Whether the Cape Town prize is gone."),
    winner=nullable(integer("The seat that won by coming home, if one has.")),
    ranks=nullable(_ranks()),
)

SCHEMAS = Schemas(options=StarOfAfricaOptions(), move=_MOVE, event=_EVENT, state=_STATE)
