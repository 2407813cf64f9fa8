"""Players that need no process: one that plays in ours, and one that cannot play at all."""

import contextlib
import io
import pickle
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, cast

from othello import othello
from othello._base.asking import Clock, proposals, wishes
from othello._support.text import clipped
from othello.arena._file_player import ready
from othello.arena._python_seat import PickledPlayer
from othello.arena._replies import failure, judged
from othello.arena._seat import PlayerFailedError, Rules, Seat, out_of_time, seconds_allowed
from othello.arena.results import ForfeitKind


class LocalSeat(Seat):
    """Nothing can stop its player, so a time limit is applied only once the player has answered."""

    def __init__(self, player: PickledPlayer, rules: Rules) -> None:
        self._pickled, self._rules = player.pickled, rules
        self._printed = io.StringIO()
        self._random = random.getstate()
        self._player: Callable[..., Any]

    @contextlib.contextmanager
    def _as_the_player(self) -> Iterator[None]:
        """With its own output and its own `random`, and its errors as forfeits."""
        callers = random.getstate()
        random.setstate(self._random)
        try:
            with contextlib.redirect_stdout(self._printed):
                yield
        except (Exception, SystemExit) as error:
            raise _failed(failure(error)) from None
        finally:
            self._random = random.getstate()
            random.setstate(callers)

    def begin_game(self, seed: int) -> None:
        self._random = random.Random(seed).getstate()
        with self._as_the_player():
            self._player = ready(pickle.loads(self._pickled)[1])

    def move(self, game: othello, clock: Clock) -> str:
        started, allowed, in_time = time.monotonic(), seconds_allowed(clock), []
        with self._as_the_player():
            for move in proposals(self._player, game, clock, wishes(self._player)):
                self.seconds = time.monotonic() - started
                if allowed is not None and self.seconds > allowed:
                    break
                in_time = [move]
        if not in_time and allowed is not None and self.seconds > allowed:
            raise out_of_time(clock, self._rules)
        reply = judged(in_time[0] if in_time else None, game.position)
        if "move" not in reply:
            raise _failed(reply)
        return reply["move"]

    def end_game(self) -> str:
        printed, self._printed = self._printed.getvalue(), io.StringIO()
        return clipped(printed, 4000)

    def close(self) -> None:
        """There is no process to end."""


def _failed(reply: dict[str, str]) -> PlayerFailedError:
    return PlayerFailedError(
        cast(ForfeitKind, reply["kind"]), reply["reason"], reply.get("traceback")
    )


@dataclass
class Unplayable(Seat):
    """A submission that could not be built. It forfeits every game, for this `reason`."""

    reason: str

    def _failure(self) -> PlayerFailedError:
        summary, _, details = self.reason.partition("\n")
        return PlayerFailedError("not_run", summary, details or None)

    def begin_game(self, seed: int) -> None:
        raise self._failure()

    def move(self, game: othello, clock: Clock) -> str:
        raise self._failure()

    def end_game(self) -> str:
        return ""

    def close(self) -> None:
        """There is no process to end."""
