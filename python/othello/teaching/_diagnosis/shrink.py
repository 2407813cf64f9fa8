"""Shrinks a failing input: drops games, commands and then discs, while it stays valid and fails."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from othello import IllegalMoveError, Position
from othello._base.types import Square
from othello.teaching._diagnosis.compare import Attempt, Attempter, first_difference
from othello.teaching._problem.games import (
    DIRECTIONS,
    Game,
    discs_of,
    input_of,
    other,
    position_from,
    position_with,
    ray,
)

T = TypeVar("T")

_BLANK_GAME = Game(position_from("", "B"))
_TWO_DISCS = [position_from(rows, turn) for rows in ("BW", "WB") for turn in rows]
_FAULTS = ("wrong_answer", "runtime_error")
# A fault that needs more items than this depends on their number, not on which they are.
_FEW = 64


def minimal(items: Sequence[T], fails: Callable[[Sequence[T]], bool]) -> Sequence[T]:
    """Drop ever smaller stretches of `items` while what is left `fails`."""
    size = len(items)
    while size and (len(items) <= _FEW or size * 8 >= len(items)):
        at = 0
        while at < len(items):
            rest = [*items[:at], *items[at + size :]]
            if fails(rest):
                items = rest
            else:
                at += size
        size = 0 if size == 1 else (min(size, len(items)) + 1) // 2
    return items


def fewest_discs(position: Position, fails: Callable[[Position], bool]) -> Position:
    """Remove as many discs from `position` as possible while it still `fails`."""
    turn = position.turn
    kept = minimal(
        list(discs_of(position).items()), lambda rest: fails(position_with(dict(rest), turn))
    )
    discs = dict(kept)
    while shorter := next((d for d in _shorter_runs(discs) if fails(position_with(d, turn))), None):
        discs = shorter
    return position_with(discs, turn)


def _shorter_runs(discs: dict[Square, str]) -> Iterator[dict[Square, str]]:
    """Yield boards with one run shortened, since removing any single disc would break the run."""
    for square, disc in discs.items():
        for direction in DIRECTIONS:
            run = ray(square, direction)
            length = next((n for n, one in enumerate(run) if discs.get(one) != other(disc)), 0)
            for index in reversed(range(length - 1)):
                gone = [square, *run[:index]]
                rest = {one: colour for one, colour in discs.items() if one not in gone}
                yield rest | {run[index]: disc}


def _shortest_start(items: Sequence[T], fails: Callable[[Sequence[T]], bool]) -> Sequence[T]:
    passing, failing = 0, len(items)
    while failing - passing > 1:
        middle = (passing + failing) // 2
        passing, failing = (passing, middle) if fails(items[:middle]) else (middle, failing)
    return items[:failing]


def shrink(failed: Attempt, solution: Attempter, seconds: float) -> Attempt:
    """Search for about `seconds`, and return the smallest attempt found that fails the same way."""
    shrinker = _Shrinker(failed, solution, time.monotonic() + seconds)
    before = None
    while before is not shrinker.best:
        before = shrinker.best
        shrinker.drop_games()
        if len(shrinker.best.games) <= 8:
            for index in range(len(shrinker.best.games)):
                shrinker.drop_commands(index)
                shrinker.drop_discs(index)
            shrinker.isolate_game()
    return shrinker.best


class _Shrinker:
    def __init__(self, failed: Attempt, solution: Attempter, deadline: float) -> None:
        self.best = failed
        self._solution = solution
        self._deadline = deadline
        self._tried = {hash(tuple(failed.games))}

    def _has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def _fails(self, games: Sequence[Game]) -> bool:
        """Say whether `games` is a new, valid input with the same verdict. If so, keep it."""
        if not games or not self._has_time():
            return False
        if (key := hash(tuple(games))) in self._tried:
            return False
        self._tried.add(key)
        try:
            _ = input_of(games).answer
        except IllegalMoveError:
            return False
        result = self._solution(games)
        if result.verdict == self.best.verdict:
            self.best = result
        return self.best is result

    def _fails_with(self, index: int, game: Game) -> bool:
        return self._fails([*self.best.games[:index], game, *self.best.games[index + 1 :]])

    def drop_games(self) -> None:
        games = self.best.games
        if difference := first_difference(games, self.best.actual):
            end = difference.game + 1
            for start in (end - 1, max(end - 2, 0), 0):
                if self._fails(games[start:end]):
                    break
        games = _shortest_start(self.best.games, self._fails)
        if not self._fails(games[-1:]):
            self._fails([_BLANK_GAME] * (len(games) - 1) + [games[-1]])
            minimal(self.best.games, self._fails)

    def isolate_game(self) -> None:
        """Try each game alone: a wrong answer in one game can crash the next, or the reverse."""
        if len(self.best.games) > 1 and self.best.verdict in _FAULTS:
            # A final `L` reveals a board or a turn that the last command left wrong.
            longer = [Game(game.start, (*game.commands, "L")) for game in self.best.games]
            alone = (self._solution([game]) for game in longer if self._has_time())
            self.best = next((one for one in alone if one.verdict in _FAULTS), self.best)

    def drop_commands(self, index: int) -> None:
        def fails(commands: Sequence[str]) -> bool:
            game = replace(self.best.games[index], commands=tuple(commands))
            return self._fails_with(index, game)

        _shortest_start(self.best.games[index].commands, fails)
        # Later moves depend on earlier ones, so start the game from the position they lead to.
        game = self.best.games[index]
        steps = list(game.steps())
        for kept in (0, 1, 2, 3, 4, 6, 8, 12, 16, 32):
            first = len(game.commands) - kept
            if first <= 0 or self._fails_with(index, Game(steps[first][0], game.commands[first:])):
                break
        minimal(self.best.games[index].commands, fails)

    def drop_discs(self, index: int) -> None:
        game = self.best.games[index]
        # Removing one disc usually spoils a forced pass, so first try boards of only two discs.
        commands = tuple("L" if command == "L" else "M13" for command in game.commands)
        if sum(game.start.counts) > 2 and any(
            self._fails_with(index, Game(start, commands)) for start in _TWO_DISCS
        ):
            game = self.best.games[index]
        fewest_discs(game.start, lambda start: self._fails_with(index, Game(start, game.commands)))
