"""The state's JSON view, and the constant data that the API serves."""

from doubloon.games.protocol import Json
from doubloon.games.sunken_city.lake import (
    BIT,
    CELLS,
    HOUSE_NUMBERS,
    HOUSES,
    ROWS,
    STREETS,
    VILLAGES,
    Village,
    cell_in,
)
from doubloon.games.sunken_city.state import (
    CARDS,
    CHEST,
    DICE,
    GHOST_STEPS_IN_TERRITORY,
    SETUPS,
    TOKEN_STEPS,
    TOKENS,
    TREASURES,
    Adventurer,
    Budget,
    State,
)

DATA = {
    "lake": list(ROWS),
    "villages": [
        {
            "name": village.name,
            "corner": village.corner._asdict(),
            "territory": [cell._asdict() for cell in CELLS if BIT[cell] & village.territory],
        }
        for village in VILLAGES
    ],
    "cards": [{"card": number, **card._asdict()} for number, card in CARDS.items()],
    "dice": {name: list(faces) for name, faces in DICE.items()},
    "setups": [
        {
            "seats": seats,
            "villages": [village.name for village in setup.villages],
            "piles": list(setup.piles),
            "die": setup.die,
        }
        for seats, setup in SETUPS.items()
    ],
    "houses": list(HOUSE_NUMBERS),
    "treasures": list(TREASURES),
    "chest": CHEST,
    "tokens": TOKENS,
    "token_steps": TOKEN_STEPS,
    "ghost_steps_in_territory": GHOST_STEPS_IN_TERRITORY,
}


def view(state: State) -> Json:
    return {
        "round": state.round,
        "last_round": state.last_round,
        "turn": state.turn,
        "phase": state.budget.phase,
        **state.budget._asdict(),
        "houses": [
            {"number": p.number, "x": p.cell.x, "y": p.cell.y} for p in state.pieces if p.number
        ],
        "streets": [{"x": p.cell.x, "y": p.cell.y, "dir": p.dir} for p in state.pieces if p.dir],
        "ghost": {"x": state.ghost.x, "y": state.ghost.y},
        "die": state.setup.die,
        "piles": list(state.piles),
        "draw_pile": state.draw_pile,
        "discard_pile": state.discard_pile,
        "supply_houses": state.supply_houses,
        "supply_tokens": state.supply_tokens,
        "adventurers": list(map(_adventurer_to_json, state.adventurers, state.setup.villages)),
        "ranks": None if state.ranks is None else list(state.ranks),
    }


def _adventurer_to_json(adventurer: Adventurer, village: Village) -> Json:
    on, hand, carried, saved, tokens = adventurer
    return {
        "village": village.name,
        "position": {"x": on.cell.x, "y": on.cell.y} if on else None,
        "hand": [*hand],
        "played": [card for card in CARDS if card not in hand],
        "hidden": adventurer.hidden,
        "carried": [*carried],
        "saved": [*saved],
        "tokens": tokens,
    }


def from_view(shown: Json, options: Json) -> State:
    houses = [HOUSES[house["number"]][cell_in(house)] for house in shown["houses"]]
    streets = [STREETS[street["dir"]][cell_in(street)] for street in shown["streets"]]
    named = {piece.cell: piece for piece in houses + streets}
    return State(
        adventurers=tuple(
            Adventurer(
                on=named[cell_in(adventurer["position"])] if adventurer["position"] else None,
                hand=tuple(adventurer["hand"]),
                carried=tuple(adventurer["carried"]),
                saved=tuple(adventurer["saved"]),
                tokens=adventurer["tokens"],
            )
            for adventurer in shown["adventurers"]
        ),
        piles=tuple(shown["piles"]),
        pieces=(),
        covered=0,
        ghost=cell_in(shown["ghost"]),
        supply_tokens=shown["supply_tokens"],
        round=shown["round"],
        turn=shown["turn"],
        budget=Budget(*(shown[name] for name in Budget._fields)),
        ranks=None if shown["ranks"] is None else tuple(shown["ranks"]),
    ).with_pieces(houses + streets)
