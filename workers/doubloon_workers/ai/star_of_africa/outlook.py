"""What the expert's plans share: a look one throw of the die ahead."""

from abc import ABC, abstractmethod

from doubloon.games import Move
from doubloon.games.star_of_africa.state import State
from doubloon_workers.ai.search import best
from doubloon_workers.ai.star_of_africa.course import (
    AT,
    STANDS,
    TOKEN_PRICE,
    departures,
    money_of,
    reached,
    stand_of,
)
from doubloon_workers.ai.star_of_africa.tokens import TRY_ODDS, Field


class Outlook(ABC):
    """A plan for the seat to move. It says what each way of ending this turn is worth."""

    def __init__(self, state: State) -> None:
        assert state.turn is not None
        self.me = state.players[state.turn]
        self.rivals = [player for seat, player in enumerate(state.players) if seat != state.turn]
        self.field = Field(state)

    @abstractmethod
    def resting(self, stand: int, money: int) -> float:
        """The worth of ending the turn here with no token turned."""

    @abstractmethod
    def turning(self, place: int, money: int) -> float:
        """The worth of ending it by turning the token here, with this much left after paying."""

    def choose(self, moves: list[Move]) -> Move:
        return best(moves, self.worth)

    def worth(self, move: Move) -> float:
        if move["type"] == "start":
            return self.resting(AT[move["place"]], money_of(self.me))
        stand, money = stand_of(self.me), money_of(self.me)
        match move["type"]:
            case "go":
                return self.arriving(reached(self.me, move["to"]), money)
            case "buy_token":
                return self.turning(AT[self.me.spot], money - TOKEN_PRICE)
            case "try_token":
                return self._trying(stand, money)
            case "end_turn":
                return self.resting(stand, money)
        ways = departures(stand, money, self.field.passage)
        _, price, throws = next(way for way in ways if way.move == move)
        within_reach = {end for _, ends in throws for end in ends}
        worths = {end: self.arriving(end, money - price) for end in within_reach}
        return sum(share * max(map(worths.__getitem__, ends)) for share, ends in throws)

    def arriving(self, stand: int, money: int) -> float:
        money += self.field.prize_at(stand)
        worth = self.resting(stand, money)
        if stand in self.field.places:
            worth = max(worth, self._trying(stand, money))
            if money:
                worth = max(worth, self.turning(stand, money - TOKEN_PRICE))
        return worth

    def _trying(self, stand: int, money: int) -> float:
        lucky = self.turning(AT[STANDS[stand].spot], money)
        return TRY_ODDS * lucky + (1 - TRY_ODDS) * self.resting(stand, money)
