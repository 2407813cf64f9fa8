"""Many games between the agent and an opponent: as arrays if it is random, else one by one.

Stored pickles of the vector environment name this module and its classes.
"""

import numpy as np
from numpy.typing import NDArray

from othello import Position, othello
from othello.batch import Batch, from_action
from othello.envs import _shared
from othello.envs._shared import Mask, Planes, PlayerOrRandom, Start, after_reply, new_game

Flags = NDArray[np.bool_]


class RandomTables:
    """Games against random moves, from the usual start, in a Batch."""

    player = None

    def __init__(self, n: int, start: Position) -> None:
        self._batch = Batch(n, start.size, goal=start.goal)
        # A Batch restarts a game that ends, but the agent is shown its end first.
        self._ended = np.zeros(n, np.bool_)
        self._final_planes = self._batch.observations

    def step(
        self,
        actions: NDArray[np.int64],
        playing: Flags,
        starting: Flags,
        is_white: Flags,
        generator: np.random.Generator,
    ) -> tuple[NDArray[np.float32], Flags]:
        """Play and reply where `playing`, and begin anew where `starting`: `(rewards, ended)`."""
        batch = self._batch
        rewards, ended_by_agent = batch.step(actions, where=playing)
        if ended_by_agent.any():
            self._final_planes[ended_by_agent] = batch.final_observations[ended_by_agent, ::-1]
        batch.reset(where=starting)
        replying = (playing & ~ended_by_agent) | (starting & is_white)
        lost, ended_by_reply = batch.step(_any_legal(batch.legal_mask, generator), where=replying)
        if ended_by_reply.any():
            self._final_planes[ended_by_reply] = batch.final_observations[ended_by_reply]
        self._ended = (self._ended & ~starting) | ended_by_agent | ended_by_reply
        return rewards - lost, self._ended.copy()

    def observations(self) -> Planes:
        planes = self._batch.observations
        planes[self._ended] = self._final_planes[self._ended]
        return planes.view(np.int8)

    def masks(self) -> Mask:
        masks = self._batch.legal_mask
        masks[self._ended, :-1], masks[self._ended, -1] = False, True
        return masks.view(np.int8)

    def position(self, index: int) -> Position:
        return self._batch.positions[index]


def _any_legal(masks: Flags, generator: np.random.Generator) -> NDArray[np.intp]:
    counts = masks.sum(axis=1)
    firsts = counts.cumsum() - counts
    chosen = np.flatnonzero(masks)[firsts + generator.integers(counts)]
    return np.asarray(chosen % masks.shape[1])


class PlayerTables:
    """Games against a player, which may ask for a game's history."""

    _start: tuple[Position, int] | None = None  # Older pickles lack it.

    def __init__(self, n: int, start: Start, player: PlayerOrRandom) -> None:
        self._size, self._player = start.position.size, player
        self._start = (start.position, start.plies)  # So that pickles name no other module.
        self._games, self._sides = [othello(start.position)] * n, ["B"] * n

    @property
    def player(self) -> PlayerOrRandom:
        return self._player

    def step(
        self,
        actions: NDArray[np.int64],
        playing: Flags,
        starting: Flags,
        is_white: Flags,
        generator: np.random.Generator,
    ) -> tuple[NDArray[np.float32], Flags]:
        """As `RandomTables.step`. If the player fails in one game, none has moved."""
        start = Start(*self._start or (Position(size=self._size), 0))
        games, sides = self._games.copy(), self._sides.copy()
        for index in np.flatnonzero(starting):
            sides[index] = "W" if is_white[index] else "B"
            games[index] = new_game(start, sides[index], self._player, generator)
        for index in np.flatnonzero(playing):
            move = from_action(actions[index], self._size)
            games[index] = after_reply(games[index], move, self._player, generator)
        self._games, self._sides = games, sides
        rewards = list(map(_shared.reward, self._positions(), sides))
        return np.array(rewards, np.float32), np.array([game.is_over for game in games])

    def observations(self) -> Planes:
        return np.array(list(map(_shared.observation, self._positions(), self._sides)))

    def masks(self) -> Mask:
        return np.array(list(map(_shared.action_mask, self._positions())))

    def position(self, index: int) -> Position:
        return self._games[index].position

    def _positions(self) -> list[Position]:
        return [game.position for game in self._games]
