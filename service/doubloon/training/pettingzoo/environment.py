"""A PettingZoo AEC environment over `Position`.

`_cumulative_rewards`, `_accumulate_rewards` and `_was_dead_step` are the members that AECEnv
documents for its subclasses. PettingZoo's own wrappers read the first.
"""

import operator
from collections.abc import Mapping
from random import Random, SystemRandom
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from doubloon.games import IllegalMoveError
from doubloon.training.pettingzoo.translation import Observation, observe, to_move
from doubloon.training.position import Position, reward

RENDER_MODES = ("ansi", "human")


def env(
    game: str,
    seats: int,
    options: Mapping[str, Any] | None = None,
    *,
    rules: int | None = None,
    render_mode: str | None = None,
) -> AECEnv[str, Observation, SupportsIndex | None]:
    """An environment whose episodes start from `Position.new` with the same arguments."""
    start = Position.new(game, seats, options, rules=rules)
    return OrderEnforcingWrapper(GameEnv(start, render_mode))


class GameEnv(AECEnv[str, Observation, SupportsIndex | None]):
    """Agent `player_N` has seat N. Every game ends by its own rules, so none is truncated."""

    def __init__(self, start: Position, render_mode: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode is None or one of {RENDER_MODES}, not {render_mode!r}.")
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{start.game.id.replace('-', '_')}_v{start.game.rules}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.position = self._start = start
        # An unseeded environment has no generator, because each copy or fork would repeat it.
        self._rng: Random | None = None
        self.possible_agents = [f"player_{seat}" for seat in range(start.seats)]
        sample = observe(start)
        # Each agent has spaces of its own, so that seeding one leaves the others alone.
        self.observation_spaces = {agent: _space_of(sample) for agent in self.possible_agents}
        self.action_spaces = {
            agent: spaces.Discrete(len(sample["action_mask"])) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts an episode. Without a seed, the generator carries on. `options` is not used."""
        if seed is not None:
            self._rng = Random(operator.index(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._set_position(self._start)

    def observe(self, agent: str) -> Observation:
        return observe(self.position, self.possible_agents.index(agent))

    def step(self, action: SupportsIndex | None) -> None:
        """Makes a move. An action outside the mask raises IllegalMoveError, and changes nothing."""
        if self.position.over:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} must act: None is for when the game is over.")
        move = to_move(self.position, action)
        try:
            position = self.position.play(move, self._rng or SystemRandom())
        except IllegalMoveError as error:
            raise IllegalMoveError(f"action {action}, {move}, is masked out: {error}") from None
        self._set_position(position)

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        picture = self.position.game.picture(self.position.native, self.possible_agents)
        if self.render_mode == "ansi":
            return picture
        print(picture, end="\n\n")
        return None

    def close(self) -> None:
        """Does nothing. PettingZoo's `api_test` requires `close` of an environment that renders."""

    def _set_position(self, position: Position) -> None:
        self.position = position
        self.agent_selection = self.possible_agents[position.turn or 0]
        if ranks := position.ranks:
            for seat, agent in enumerate(self.possible_agents):
                self.rewards[agent] = reward(ranks, seat)
                self.terminations[agent] = True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()


def _space_of(sample: Observation) -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(-1, 1, sample["observation"].shape, np.float32),
        action_mask=spaces.Box(0, 1, sample["action_mask"].shape, np.int8),
    )
